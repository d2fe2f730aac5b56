#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace underfoot::test {

/// Gives `work` 1, 2 and 8 threads at each SIMD width that this machine has, down to scalar code.
void on_every_processor(const auto& work) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const unsigned threads : {1U, 2U, 8U}) {
      SCOPED_TRACE(testing::Message() << hwy::TargetName(target) << " on " << threads);
      work(threads);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace underfoot::test
