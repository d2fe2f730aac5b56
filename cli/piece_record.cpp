#include "reviews.hpp"
#include "underfoot/pipeline/records.hpp"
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
  const DiskReader disk;
  std::vector<Review> reviews;
  for (const std::string& manifest : options.manifests) {
    const std::string folder = folder_of(path_in("", manifest));
    const ReviewedPiece piece = record_piece(manifest, disk, load_kit_rules(options.rules, folder, disk), own);
    write_files(folder, piece.files);
    reviews.push_back(piece.review);
  }
  report(reviews, "recorded", "", common);
}

}  // namespace underfoot::cli
