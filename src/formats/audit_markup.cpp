#include <fmt/format.h>
#include <mbedtls/base64.h>

#include <algorithm>

#include "formats/audit_file.hpp"
#include "formats/image.hpp"
#include "formats/json.hpp"
#include "world/audit_picture.hpp"

namespace underfoot {
namespace {

constexpr std::string_view style =
    "body{font:16px/1.5 system-ui,sans-serif;background:#181b21;color:#ebebeb;max-width:70em;margin:2em auto;"
    "padding:0 1em}img{max-width:100%}section{display:flex;flex-wrap:wrap;gap:1.5em;margin:2em 0}"
    "section div{flex:1 1 20em;overflow-wrap:anywhere}h3{margin:0}.note{color:#a8adb8}";

/// For XML and HTML, which have no way to write a control character.
std::string escaped(const std::string& text) {
  std::string safe;
  for (const char letter : as_utf8(text)) {
    const bool is_markup = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    if (is_markup) safe += fmt::format("&#{};", static_cast<int>(letter));
    if (!is_markup) safe += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return safe;
}

std::string image_of(const Grid<Color>& picture, std::string_view words) {
  if (picture.values.empty()) return "";
  const std::string png = write_png(picture);
  std::vector<unsigned char> text(png.size() / 3 * 4 + 8);
  std::size_t size = 0;
  mbedtls_base64_encode(text.data(), text.size(), &size, reinterpret_cast<const unsigned char*>(png.data()),
                        png.size());
  return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", words,
                     std::string_view(reinterpret_cast<const char*>(text.data()), size));
}

std::string_view severity_of(const Finding& finding) {
  if (finding.is_accepted) return "accepted";
  return finding.is_warning() ? "warning" : "error";
}

std::string test_case(const std::string& level, const std::string& name, const std::string& inside) {
  return fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", escaped(level), escaped(name), inside);
}

}  // namespace

std::string write_audit_junit(const Audit& audit, const std::string& level, const std::optional<MapSpace>& space) {
  std::vector<std::string> cases;
  for (const Finding& finding : audit.findings) {
    const std::string message = escaped(finding.message());
    std::string inside = fmt::format("<system-out>warning: {}</system-out>", message);
    if (finding.is_accepted) inside = fmt::format(R"(<skipped message="accepted: {}"/>)", message);
    if (finding.fails())
      inside = fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)", name_of(finding.kind), message);
    const std::string name =
        fmt::format("{} at {}, for {}", name_of(finding.kind), text_of(finding.at(), space), finding.agent);
    cases.push_back(test_case(level, name, inside));
  }
  for (std::size_t kind = 0; kind < finding_kind_names.size(); ++kind) {
    if (std::ranges::count(audit.findings, static_cast<FindingKind>(kind), &Finding::kind) == 0)
      cases.push_back(test_case(level, std::string(finding_kind_names[kind]), ""));
  }
  for (const auto& [goal, agent, route] : audit.routes) {
    cases.push_back(test_case(level, fmt::format("route to {}, for {}", goal, agent),
                              "<system-out>" + escaped(text_of(route, space)) + "</system-out>"));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"audit of {}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n{}</testsuite>\n"
      "</testsuites>\n",
      escaped(level), cases.size(), std::ranges::count_if(audit.findings, &Finding::fails),
      std::ranges::count_if(audit.findings, &Finding::is_accepted), fmt::join(cases, ""));
}

std::string write_audit_page(const Audit& audit, const Marks& marks, const std::string& level,
                             const std::optional<MapSpace>& space, const Transform& to_shown) {
  const Audit shown = transformed(audit, to_shown);
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>Audit of {0}</title>"
      "<style>{1}</style></head><body>\n<h1>{0} {2}</h1>\n<p>{3}</p>\n{4}\n",
      escaped(level), style, std::ranges::any_of(audit.findings, &Finding::fails) ? "has faults" : "passes",
      tally_of(audit), image_of(draw_audit(audit, marks, space.has_value()), "The level from above"));
  for (const Fault& warning : audit.warnings) page += "<p class=\"note\">" + escaped(warning.text()) + "</p>\n";
  for (const auto& [goal, agent, route] : shown.routes)
    page += "<p>" + escaped(fmt::format("{} gets to {} in {}.", agent, goal, text_of(route, space))) + "</p>\n";
  for (const Finding& trap : shown.disproved)
    page += "<p>There is no trap at " + text_of(trap.at(), space) + ", since a body got out of it.</p>\n";
  for (std::size_t index = 0; index < shown.findings.size(); ++index) {
    const Finding& finding = shown.findings[index];
    const Color color = color_of(finding.kind);
    const std::string way =
        finding.route.points.empty() ? "" : "From the start: " + text_of(finding.route, space) + ".";
    page += fmt::format(
        "<section id=\"finding-{0}\">{1}<div><h3 style=\"color:rgb({2},{3},{4})\">{0}. {5} ({6})</h3>"
        "<p>{7}</p><p class=\"note\">At {8}, for {9}. {10}</p></div></section>\n",
        index + 1,
        index < routes_limit ? image_of(draw_finding(audit, index, marks, space.has_value()), "Close up") : "",
        color.red, color.green, color.blue, name_of(finding.kind), severity_of(finding), escaped(finding.message()),
        text_of(finding.at(), space), escaped(finding.agent), escaped(way));
  }
  return page + "</body></html>\n";
}

}  // namespace underfoot
