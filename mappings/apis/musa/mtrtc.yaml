# MTRTC, of MUSA SDK 5.2.0.
# Its manual can be read as forbidding an empty include name, which is taken here.
format: 1
extends: !documented [common/rtc.yaml]
rename: !documented {nvrtcGetCUBIN: mtrtcGetFatBin, nvrtc: mtrtc, NVRTC: MTRTC}
name: mtrtc
api: musa
profile: musa
files: [!documented libmtrtc.so, !assumed libmtrtc.so.5]
quirks: !assumed {checks_program_first: true}

result: !documented
  codes: {INPUT_FILE: 12, OUTPUT_FILE: 13, LINK: 14}

functions:
  mtrtcVersion: !assumed ReportPair(major, minor, 14, 0)
  mtrtcGetLTOIRSize: !documented ~
  mtrtcGetLTOIR: !documented ~
