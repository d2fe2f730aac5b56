#include "support/property.hpp"

#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace underfoot::test {

void for_all(int cases, const std::function<void(Random&)>& property) {
  const char* effort = std::getenv("UNDERFOOT_EFFORT");  // NOLINT(concurrency-mt-unsafe)
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases * (effort != nullptr ? std::stoi(effort) : 1);
  parameters.disableShrinking = true;
  const auto one_case = [&] {
    Random random(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    property(random);
    return !testing::Test::HasFailure();
  };
  const auto result = rc::detail::checkTestable(one_case, rc::detail::TestMetadata{}, parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace underfoot::test
