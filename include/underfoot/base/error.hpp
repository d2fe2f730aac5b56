#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// Something wrong with the user's input. Any part but `problem` may be empty.
struct Fault {
  /// The path of the file at fault.
  std::string file;
  /// A key such as `scatter.pieces.slab.weight`, or a line.
  std::string place;
  /// What is wrong.
  std::string problem;
  /// What the user can do about it.
  std::string remedy;

  /// `file: place: problem; remedy`
  [[nodiscard]] std::string text() const;
};

/// Faults that do not stop the work.
using Warnings = std::vector<Fault>;

/// Names `file` in each warning that names none.
void name_file(Warnings& warnings, const std::string& file);

/// What bad input throws.
class Error : public std::runtime_error {
 public:
  /// `what()` is the fault's `text()`.
  explicit Error(Fault fault) : std::runtime_error(fault.text()), fault_(std::move(fault)) {}
  /// For code that does not know the file. `in_file` adds it.
  Error(std::string place, std::string problem, std::string remedy)
      : Error(Fault{"", std::move(place), std::move(problem), std::move(remedy)}) {}

  /// The parts of the message.
  [[nodiscard]] const Fault& fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Runs `work`, and names `file` in any Error from it that names none.
template <typename Work>
auto in_file(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (!error.fault().file.empty()) throw;
    Fault fault = error.fault();
    fault.file = file;
    throw Error(std::move(fault));
  }
}

/// Throws unless `value` is a number within `allowed`.
void require_within(const std::string& place, double value, const Range& allowed);
/// Throws unless both ends of `range` are within `allowed`, the lower first.
void require_within(const std::string& place, const Range& range, const Range& allowed);
/// Throws unless `point` is within the world's limit.
void require_in_world(const std::string& place, const Vec2& point);
/// Throws if there are more than `limit` of `things`.
void require_at_most(const std::string& place, double count, double limit, std::string_view things,
                     std::string remedy = "use fewer");

/// `place[index]`
std::string indexed(const std::string& place, std::size_t index);

}  // namespace underfoot
