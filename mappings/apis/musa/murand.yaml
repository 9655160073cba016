# muRAND of MUSA SDK 5.2. It has hipRAND's names and rocRAND's numbers, and is assumed to give rocRAND's sequences.
format: 1
extends: !assumed [common/rand_amd.yaml]
rename: !seen {curand: murand, CURAND: MURAND, cuda: musa}
name: murand
api: musa
profile: musa
files: [!assumed libmurand.so.1, !seen libmurand.so]

macros: !assumed {MURAND_VERSION: 100000}

enums:
  murandRngType_t:
    values:
      {PSEUDO_PHILOX4_32_10: !seen 404, PSEUDO_MT19937: !assumed 407, QUASI_SOBOL64: !assumed 504,
       QUASI_SCRAMBLED_SOBOL64: !assumed 505}
