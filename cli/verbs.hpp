#pragma once

#include <optional>
#include <string>

#include "underfoot/base/math.hpp"
#include "underfoot/piece/wrap.hpp"

// Each verb prints its result and returns, or throws an Error.
namespace underfoot::cli {

struct CommonOptions {
  unsigned threads = 0;
  bool json = false;
};

struct BuildOptions {
  std::string world;
  std::string output;
  std::optional<Rect> region;
};
void run_build(const BuildOptions& options, const CommonOptions& common);

struct ScatterOptions {
  std::string world;
  std::optional<Rect> region;
  bool count = false;
  std::string surface = "ground";
};
void run_scatter(const ScatterOptions& options, const CommonOptions& common);

struct WrapOptions {
  std::string model;
  std::string kit;
  std::string class_name;
  std::string id;
  double scale = 1;
  std::optional<Fit> fit;
};
void run_piece_wrap(const WrapOptions& options, const CommonOptions& common);

struct IslandOptions {
  std::string whitebox;
  std::string output;
  bool preview = false;
};
void run_island(const IslandOptions& options, const CommonOptions& common);

}  // namespace underfoot::cli
