#!/bin/sh
# Tells build systems where the HIP toolkit is. Like ROCm's, it ends no line.
set -eu
sdk=$(dirname "$(dirname "$(readlink -f "$0")")")

for option in "${@:---help}"; do
  case $option in
    -p | --path | -R | --rocmpath) printf %s "$sdk" ;;
    -l | --hipclangpath) printf %s "$sdk/llvm/bin" ;;
    -P | --platform) printf amd ;;
    -c | --compiler) printf clang ;;
    -r | --runtime) printf rocclr ;;
    -C | --cpp_config) printf %s " -D__HIP_PLATFORM_AMD__= -I$sdk/include" ;;
    -v | --version) printf %s "$("$sdk/bin/hipcc" --version | sed -n 's/^HIP version: //p')" ;;
    -n | --newline) echo ;;
    *)
      echo "hipconfig: '$option' is not one of --path, --rocmpath, --hipclangpath, --platform, --compiler," \
        "--runtime, --cpp_config, --version and --newline." >&2
      exit 1
      ;;
  esac
done
