// The states as cuRAND names them, and those that follow it. It is included
// once for each such API, with __STATE(name) to make a name, __FAMILY, and
// perhaps __WITHOUT_SOBOL. It undefines them.

typedef __GPURTC_XORWOW_STATE(__STATE(StateXORWOW), __FAMILY)
    __STATE(StateXORWOW_t);
typedef __GPURTC_MRG_STATE(__STATE(StateMRG32k3a), __FAMILY)
    __STATE(StateMRG32k3a_t);
typedef __GPURTC_PHILOX_STATE(__STATE(StatePhilox4_32_10), __FAMILY)
    __STATE(StatePhilox4_32_10_t);

#ifndef __WITHOUT_SOBOL
typedef unsigned __STATE(DirectionVectors32_t)[32];
typedef unsigned long long __STATE(DirectionVectors64_t)[64];
typedef __GPURTC_SOBOL_STATE(__STATE(StateSobol32), __FAMILY, unsigned, false)
    __STATE(StateSobol32_t);
typedef __GPURTC_SOBOL_STATE(__STATE(StateScrambledSobol32), __FAMILY, unsigned,
                             true) __STATE(StateScrambledSobol32_t);
typedef __GPURTC_SOBOL_STATE(__STATE(StateSobol64), __FAMILY,
                             unsigned long long, false) __STATE(StateSobol64_t);
typedef __GPURTC_SOBOL_STATE(__STATE(StateScrambledSobol64), __FAMILY,
                             unsigned long long, true)
    __STATE(StateScrambledSobol64_t);
__GPURTC_MISSING_STATE(__STATE(StateMtgp32));
__GPURTC_MISSING_STATE(__STATE(StateMtgp32_t));
#endif

#undef __FAMILY
#undef __STATE
#undef __WITHOUT_SOBOL
