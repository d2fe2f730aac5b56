#include "fuzz/parsers.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::test {
namespace {

// Each folder holds what the fuzzer starts from, and what once broke its parser. Most of those show only under the
// sanitizers.
TEST(Fuzzing, NoKeptInputBreaksItsParser) {
  for (const auto& [name, parser] : parsers()) {
    const std::string folder = in_project("tests/fuzz/corpus/" + name);
    const std::vector<std::string> files = DiskReader().list(folder).value_or(std::vector<std::string>());
    EXPECT_FALSE(files.empty()) << name;
    for (const std::string& file : files)
      EXPECT_NO_THROW(parser(read_file(path_in(folder, file)))) << name << '/' << file;
  }
}

}  // namespace
}  // namespace underfoot::test
