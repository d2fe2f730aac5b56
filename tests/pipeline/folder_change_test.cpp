#include "pipeline/folder_change.hpp"

#ifdef __linux__
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot::test {
namespace {

TEST(FolderChange, TwoChangesOfAFolderTakeTurns) {
  const ScratchFolder scratch;
  write_file(scratch / "kit/count", "0");
  parallel_for(40, 4, [&](std::size_t index) {
    const FolderChange change(scratch / (index % 2 == 0 ? "kit" : "kit/../kit/"));
    change.write({{"count", std::to_string(std::stoi(scratch.read("kit/count")) + 1)}});
  });
  EXPECT_EQ(scratch.read("kit/count"), "40");
}

#ifdef __linux__

std::vector<OutputFile> six_files_of(const std::string& bytes) {
  std::vector<OutputFile> files;
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) files.push_back({name, bytes});
  return files;
}

TEST(FolderChange, AKillLeavesAllOfTheFilesOrNone) {
  const ScratchFolder scratch;
  const std::string kit = scratch / "kit";
  FolderChange(kit).write(six_files_of("first"));
  write_file(scratch / "kit/notes/mine.txt", "kept");
  std::set<std::string> seen;
  for_all(150, [&](Random& random) {
    const std::string before = scratch.read("kit/a");
    const pid_t child = fork();
    if (child == 0) {
      for (int round = 0;; ++round) FolderChange(kit).write(six_files_of(std::to_string(getpid() * 1000L + round)));
    }
    // On a busy machine the child may not start for a long while.
    for (int wait = 0; wait < 10'000 && scratch.read("kit/a") == before; ++wait) usleep(500);
    usleep(random.below(12'000));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    const std::string first = scratch.read("kit/a");
    seen.insert(first);
    for (const OutputFile& file : six_files_of(first)) ASSERT_EQ(scratch.read("kit/" + file.name), first);
    ASSERT_EQ(std::distance(std::filesystem::directory_iterator(kit), {}), 7);
    ASSERT_EQ(scratch.read("kit/notes/mine.txt"), "kept");
  });
  EXPECT_GT(seen.size(), 1U);
}

TEST(FolderChange, LosesNothingThatAnotherProgramSavesMeanwhile) {
  const ScratchFolder scratch;
  write_file(scratch / "kit/a", "old");
  std::atomic<bool> is_done = false;
  std::thread changer([&] {
    while (!is_done) FolderChange(scratch / "kit").write(six_files_of("new"));
  });
  std::vector<std::string> saved;
  for (int count = 0; count < 400; ++count) {
    const std::string path = scratch / ("kit/mine" + std::to_string(count));
    if (std::ofstream(path) << "x") saved.push_back(path);
    usleep(500);
  }
  is_done = true;
  changer.join();
  EXPECT_GT(saved.size(), 300U);
  for (const std::string& path : saved) EXPECT_TRUE(std::filesystem::exists(path)) << path;
}

TEST(FolderChange, KeepsTheFolderItselfAndLeavesNothingBeside) {
  const ScratchFolder scratch;
  write_file(scratch / "kit/a", "old");
  write_file(scratch / ".kit.twin/left by a kill", "");
  std::filesystem::create_directory_symlink(scratch / "kit", scratch / "link");
  const auto identity = [&] {
    struct stat status{};
    stat((scratch / "kit").c_str(), &status);
    return status.st_ino;
  };
  const auto before = identity();
  FolderChange(scratch / "link/").write(six_files_of("new"));
  EXPECT_EQ(identity(), before);
  EXPECT_EQ(scratch.read("kit/a"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 2);
}

#endif

}  // namespace
}  // namespace underfoot::test
