#include "support/property.hpp"

#include <rapidcheck.h>

#include <cstdlib>
#include <sstream>

namespace underfoot::test {

namespace {

void check(int cases, bool shrinks, const std::function<bool()>& one_case) {
  const char* effort = std::getenv("UNDERFOOT_EFFORT");  // NOLINT(concurrency-mt-unsafe)
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases * (effort != nullptr ? std::stoi(effort) : 1);
  parameters.disableShrinking = !shrinks;
  const auto result = rc::detail::checkTestable([&] { return one_case(); }, rc::detail::TestMetadata{}, parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace

void for_all(int cases, const std::function<void(Random&)>& property) {
  check(cases, false, [&] {
    Random random(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    property(random);
    return !testing::Test::HasFailure();
  });
}

void check_property(int cases, const std::function<void()>& property) {
  check(cases, true, [&] {
    property();
    return true;
  });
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
