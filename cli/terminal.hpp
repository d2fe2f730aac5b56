#pragma once

#include <string_view>

#include "underfoot/base/error.hpp"
#include "underfoot/base/progress.hpp"

namespace underfoot::cli {

/// To standard output. Throws an Error if that fails, as on a full disk.
void print(std::string_view text);
/// To standard error.
void print_warnings(const Warnings& warnings);

/// Shows long work on one line of standard error, if that is a terminal, and wipes the line when it goes.
class ProgressLine {
 public:
  explicit ProgressLine(bool wanted = true);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  Progress& progress() { return progress_; }

 private:
  void show(std::string_view stage, double done);

  std::string shown_;
  Progress progress_;
};

bool output_is_terminal();

/// Throws an Error unless the output's name ends in `.glb`.
void require_glb(const std::string& output);

}  // namespace underfoot::cli
