#include "pipeline/records.hpp"
#include "reviews.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

/// From `NAME` or `NAME=RESULT`.
void add_own_steps(const std::vector<std::string>& reports, Step::Outcome outcome, std::vector<Step>& steps) {
  for (const std::string& text : reports) {
    const std::size_t sign = text.find('=');
    steps.push_back(
        {text.substr(0, sign), sign == std::string::npos ? "" : text.substr(sign + 1), outcome, Step::Kind::own});
  }
}

}  // namespace

void run_piece_record(const RecordOptions& options, const CommonOptions& common) {
  std::vector<Step> own;
  add_own_steps(options.passed, Step::Outcome::passed, own);
  add_own_steps(options.failed, Step::Outcome::failed, own);
  report(record_pieces(options.manifests, options.rules, own), "recorded", "", common);
}

}  // namespace underfoot::cli
