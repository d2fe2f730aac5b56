#include "terminal.hpp"

#include <fmt/core.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstdio>
#include <iostream>
#include <system_error>

#include "underfoot/base/names.hpp"

namespace underfoot::cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  throw Error("standard output", "cannot write (" + std::generic_category().message(errno) + ")", "make room");
}

void print_warnings(const Warnings& warnings) {
  for (const Fault& warning : warnings) std::cerr << "warning: " << warning.text() << '\n';
}

void require_glb(const std::string& output) {
  if (!lower_case(output).ends_with(".glb"))
    throw Error("--output", "\"" + output + "\" is not a .glb file", "give a name that ends in .glb");
}

bool output_is_terminal() { return isatty(fileno(stdout)) != 0; }

ProgressLine::ProgressLine(bool wanted)
    : progress_(wanted && isatty(fileno(stderr)) != 0
                    ? Progress::Listener([this](std::string_view stage, double done) { show(stage, done); })
                    : nullptr) {}

ProgressLine::~ProgressLine() {
  if (!shown_.empty()) std::cerr << '\r' << std::string(shown_.size(), ' ') << '\r';
}

void ProgressLine::show(std::string_view stage, double done) {
  const auto filled = static_cast<std::size_t>(done * 30);
  std::string line = fmt::format("{:<22}[{:<30}] {:3.0f}%", stage, std::string(filled, '#'), done * 100);
  if (line == shown_) return;
  std::cerr << '\r' << line;
  shown_ = std::move(line);
}

}  // namespace underfoot::cli
