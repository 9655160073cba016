// Finds the installed SDK through which the compiler was started.
#ifndef GPURTC_RTC_COMMANDS_SDK_FOLDER_H_
#define GPURTC_RTC_COMMANDS_SDK_FOLDER_H_

#include <filesystem>

namespace gpurtc {

// PREFIX/sdk-NAME if the program was started through a link in there, and
// otherwise PREFIX/sdk, which has each API's default SDK.
const std::filesystem::path& SdkFolder();

}  // namespace gpurtc

#endif  // GPURTC_RTC_COMMANDS_SDK_FOLDER_H_
