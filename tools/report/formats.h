// A report's four forms. Whatever it quotes stays plain text in each.
#ifndef GPURTC_TOOLS_REPORT_FORMATS_H_
#define GPURTC_TOOLS_REPORT_FORMATS_H_

#include <string>
#include <string_view>

#include "tools/report/report.h"

namespace gpurtc {

std::string ReportAsText(const Report& report);
std::string ReportAsJson(const Report& report);
std::string ReportAsJUnit(const Report& report);
// One HTML page that needs no other file, and has no script.
std::string ReportAsPage(const Report& report);

// Aligned columns, without the title.
std::string TableAsText(const Table& table);

// "No findings.", "1 finding." and so on.
std::string Verdict(const Report& report);

// For the text and the quoted attributes of XML and HTML.
std::string EscapeMarkup(std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_REPORT_FORMATS_H_
