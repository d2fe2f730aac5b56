#include <cstdint>
#include <cstdlib>

#include "fuzz/parsers.hpp"

/// What libFuzzer calls. UNDERFOOT_PARSER names the parser.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  static const auto parser = underfoot::test::parsers().at(std::getenv("UNDERFOOT_PARSER"));
  parser({data, data + size});
  return 0;
}
