/* OpenBLAS's destructor unmaps its buffers, but a program may exit while a
 * device's thread is still using one. */
SECTIONS { /DISCARD/ : { *(.fini_array .fini_array.*) } } INSERT AFTER .text;
