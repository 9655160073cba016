// A report's forms. Whatever it quotes stays plain text in each.
#ifndef GPURTC_TOOLS_REPORT_FORMATS_H_
#define GPURTC_TOOLS_REPORT_FORMATS_H_

#include <string>
#include <string_view>
#include <vector>

#include "tools/report/report.h"

namespace gpurtc {

std::string ReportAsText(const Report& report);
std::string ReportAsJson(const Report& report);
std::string ReportAsJUnit(const Report& report);
// SARIF 2.1.0, with paths from the root of the repository.
std::string ReportAsSarif(const Report& report);
// One HTML page that needs no other file, and has no script.
std::string ReportAsPage(const Report& report);

// Aligned columns, without the title.
std::string TableAsText(const Table& table);

// Shortens the long names of template instances in the first column, and keeps
// the parts that tell them apart.
Table WithShortNames(Table table);

// The notes, without those that only repeat a finding.
std::vector<std::string> NotesToShow(const Report& report);

// "No findings.", "1 finding." and so on.
std::string Verdict(const Report& report);

// For the text and the quoted attributes of XML and HTML.
std::string EscapeMarkup(std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_TOOLS_REPORT_FORMATS_H_
