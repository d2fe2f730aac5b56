#pragma once

#include <optional>
#include <string>

#include "piece/wrap.hpp"
#include "underfoot/base/math.hpp"

// Each verb prints its result and returns, or throws an Error.
namespace underfoot::cli {

/// What a verb throws when its input is good and the answer is no.
class Unmet : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct CommonOptions {
  unsigned threads = 0;
  bool json = false;
};

struct BuildOptions {
  std::string world;
  std::string output;
  std::optional<Rect> region;
};
/// Differs between builds of the core.
std::uint64_t core_stamp();
void run_build(const BuildOptions& options, const CommonOptions& common);

struct ScatterOptions {
  std::string world;
  std::optional<Rect> region;
  bool count = false;
  std::string surface = "ground";
  bool sockets = false;
};
void run_scatter(const ScatterOptions& options, const CommonOptions& common);

struct TerrainOptions {
  std::string world;
  std::string output;
};
void run_terrain(const TerrainOptions& options, const CommonOptions& common);

struct VoxelOptions {
  std::string file;
  std::string materials;
  std::vector<std::string> outputs;
  /// Each is an item of a voxel file's `voxels`.
  std::vector<std::string> edits;
  std::vector<Vec3> gets;
  /// From one point to another.
  std::vector<std::pair<Vec3, Vec3>> rays;
};
void run_voxel(const VoxelOptions& options, const CommonOptions& common);

struct WrapOptions {
  std::string model;
  std::string kit;
  std::string class_name;
  std::string id;
  double scale = 1;
  std::optional<Fit> fit;
  bool has_impostor = false;
};
void run_piece_wrap(const WrapOptions& options, const CommonOptions& common);

struct MakeOptions {
  std::vector<std::string> recipes;
  std::string output;
};
void run_piece_make(const MakeOptions& options, const CommonOptions& common);

struct InstallOptions {
  std::vector<std::string> manifests;
  std::string kit;
  std::string rules;
};
void run_piece_install(const InstallOptions& options, const CommonOptions& common);

struct CheckOptions {
  std::string kit;
  std::string rules;
};
void run_piece_check(const CheckOptions& options, const CommonOptions& common);

struct RecordOptions {
  std::vector<std::string> manifests;
  std::string rules;
  /// Steps of a studio's own.
  std::vector<std::string> passed;
  std::vector<std::string> failed;
};
void run_piece_record(const RecordOptions& options, const CommonOptions& common);

struct IslandOptions {
  std::string whitebox;
  std::string output;
  bool preview = false;
};
void run_island(const IslandOptions& options, const CommonOptions& common);

struct MapInput {
  std::string file;
  std::string rules;
  std::optional<double> units_per_m;
};

struct MapOptions {
  MapInput input;
  std::string textures;
  std::string output;
};
void run_map(const MapOptions& options, const CommonOptions& common);

/// In the input's units.
struct AgentOptions {
  std::string name;
  std::optional<double> radius, height, step, slope, drop, jump_height, jump_distance, ledge;
};

struct NavInput {
  MapInput map;
  AgentOptions agent;
  std::string picture;
  /// Of a world.
  std::optional<Rect> region;
};

struct NavOptions {
  NavInput input;
  std::string output;
};
void run_nav(const NavOptions& options, const CommonOptions& common);

struct PathOptions {
  NavInput input;
  Vec3 from{0};
  Vec3 to{0};
  /// A file, in place of those two.
  std::string queries;
  std::vector<std::string> shut;
};
void run_path(const PathOptions& options, const CommonOptions& common);

struct SchemaOptions {
  std::string output;
};
void run_schema(const SchemaOptions& options, const CommonOptions& common);

struct AuditOptions {
  NavInput input;
  bool all_agents = false;
  std::string compare;
  std::optional<Vec3> from;
  std::vector<Vec3> points;
  std::vector<Vec3> goals;
  std::optional<double> kill_height;
  std::vector<std::string> shut;
  std::optional<double> tolerance;
  std::string accepted;
  std::string page;
  std::string junit;
};
void run_audit(const AuditOptions& options, const CommonOptions& common);

}  // namespace underfoot::cli
