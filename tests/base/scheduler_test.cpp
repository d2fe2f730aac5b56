#include "underfoot/base/scheduler.hpp"

#include <gmock/gmock.h>

#include <latch>

#include "base/shared_map.hpp"
#include "support/live_scene.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot::test {
namespace {

TEST(Scheduler, RunsTheLowestPriorityFirstAndNeverACancelledJob) {
  SteppedTasks tasks;
  Scheduler scheduler(tasks);
  std::vector<int> order;
  std::map<int, std::shared_ptr<Job>> jobs;
  for (const int priority : {9, 5, 7, 1, 3})
    jobs[priority] =
        scheduler.add(Lane::quick, priority, [&, priority](Progress& /*progress*/) { order.push_back(priority); });
  jobs[3]->cancel();
  jobs[7]->set_priority(0);
  while (tasks.step()) continue;
  // The first was handed to the host before the others came.
  EXPECT_THAT(order, testing::ElementsAre(9, 7, 1, 5));
  EXPECT_THROW(jobs[3]->rethrow(), Cancelled);
}

TEST(Scheduler, KeepsAThreadForEachLaneAndOtherwiseLeavesTheHostOne) {
  for (const unsigned threads : {2U, 3U, 8U}) {
    for (const Lane first : {Lane::slow, Lane::quick}) {
      SteppedTasks tasks(threads);
      Scheduler scheduler(tasks);
      for (int job = 0; job < 20; ++job) scheduler.add(first, 0, [](Progress& /*progress*/) {});
      EXPECT_EQ(tasks.started(), threads - 1);
      scheduler.add(first == Lane::slow ? Lane::quick : Lane::slow, 99, [](Progress& /*progress*/) {});
      EXPECT_EQ(tasks.started(), threads);
    }
  }
}

TEST(Scheduler, WaitingDoesAJobThatNoThreadHasTaken) {
  ThreadPool pool(1);
  std::latch release(1);
  Scheduler scheduler(pool);
  scheduler.add(Lane::slow, 0, [&](Progress& /*progress*/) { release.wait(); });
  const auto job = scheduler.add(Lane::quick, 0, [](Progress& /*progress*/) { throw Error("", "at fault", ""); });
  scheduler.wait(*job);
  EXPECT_THROW(job->rethrow(), Error);
  release.count_down();
}

TEST(Scheduler, LendsItsThreadsToParallelForAndStopsItWhenTheJobIsCancelled) {
  ThreadPool pool(4);
  Scheduler scheduler(pool);
  std::latch together(3);
  scheduler.wait(*scheduler.add(Lane::slow, 0, [&](Progress& /*progress*/) {
    parallel_for(3, 3, [&](std::size_t /*index*/) { together.arrive_and_wait(); });
  }));
  std::atomic<int> done = 0;
  const auto job = scheduler.add(Lane::slow, 0, [&](Progress& /*progress*/) {
    parallel_for(1'000'000, 3, [&](std::size_t /*index*/) {
      if (++done >= 100) Job::current()->cancel();
    });
  });
  scheduler.wait(*job);
  EXPECT_THROW(job->rethrow(), Cancelled);
  EXPECT_LT(done, 110);
}

TEST(SharedMap, IsAMapWhoseCopiesNeverChange) {
  for_all(5, [](Random& random) {
    std::vector<std::pair<SharedMap<int, int>, std::map<int, int>>> versions(1);
    for (int version = 0; version < 60; ++version) {
      auto [fast, plain] = versions.back();
      for (int change = random.below(80); change > 0; --change) {
        const int key = random.below(900);
        if (random.chance(version < 40 ? 0.2 : 0.95)) {
          fast.erase(key);
          plain.erase(key);
        } else {
          fast[key] = plain[key] = change;
        }
      }
      versions.emplace_back(fast, plain);
    }
    for (const auto& [fast, plain] : versions) {
      std::vector<std::pair<const int, int>> all;
      fast.for_each([&](int key, int value) { all.emplace_back(key, value); });
      ASSERT_TRUE(std::ranges::equal(all, plain));
      for (int key = -1; key <= 900; key += 7) {
        const auto expected = plain.lower_bound(key);
        ASSERT_EQ(fast.lower_bound(key) != nullptr ? fast.lower_bound(key)->first : -9,
                  expected != plain.end() ? expected->first : -9);
      }
    }
  });
}

}  // namespace
}  // namespace underfoot::test
