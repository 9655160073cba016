// A program may exit while a kernel runs or compiles, and may call us from its
// own static destructors. So libgpurtc.so destroys none of its static objects,
// LLVM's included: the linker sends their registrations here.
extern "C" int __wrap___cxa_atexit(void (* /*destructor*/)(void*),
                                   void* /*object*/, void* /*library*/) {
  return 0;
}
