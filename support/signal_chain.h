// Shares a signal with whatever handlers the host program installs.
#ifndef GPURTC_SUPPORT_SIGNAL_CHAIN_H_
#define GPURTC_SUPPORT_SIGNAL_CHAIN_H_

#include <csignal>

namespace gpurtc {

// Runs in a signal handler. Returns false to pass the signal on.
using SignalFilter = bool (*)(int signal, siginfo_t* info, void* context);

// Has `filter` see `signal` before the process's present action does, until the
// host next sets one. A signal must always get the same filter. Returns false,
// after one system call, if that was already so. Thread-safe.
bool PutFilterFirst(int signal, SignalFilter filter);

// From now on `filter` sees what the first filter of `signal` passes on. A
// signal has one such filter. Thread-safe.
void SetSecondFilter(int signal, SignalFilter filter);

// Gives the thread the mask that it had before the signal. For a filter that
// will jump out of the handler.
void RestoreSignalMask(const void* context);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_SIGNAL_CHAIN_H_
