#include <fmt/format.h>

#include "formats/chunks_file.hpp"
#include "formats/voxel_file.hpp"
#include "pipeline/voxel_files.hpp"
#include "terminal.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

bool is_glb(const std::string& output) { return lower_case(output).ends_with(".glb"); }

/// Saved chunks may be edited in place. Nothing else that was read may be replaced.
void check_output(const std::string& output, const VoxelOptions& options, const LoadedVoxels& loaded) {
  if (!is_glb(output) && !lower_case(output).ends_with(".voxels")) {
    throw Error({output, "", "the output is neither a .glb nor a .voxels file", "end its name with one of those"});
  }
  for (const std::string& input : loaded.inputs) {
    if (is_glb(output) || input != options.file) refuse_to_overwrite(input, output);
  }
}

VoxelAnswers answer(const VoxelOptions& options, const LoadedVoxels& loaded) {
  VoxelAnswers answers;
  for (const Vec3& point : options.gets) {
    const glm::ivec3 at(glm::floor(point));
    answers.voxels.emplace_back(at, write_voxel(loaded.volume.get(at), loaded.materials));
  }
  for (const auto& [from, to] : options.rays) answers.hits.push_back(raycast(loaded.volume, from, to));
  return answers;
}

std::string summary(const VoxelOptions& options, const LoadedVoxels& loaded, const BuiltVoxels* built,
                    const VoxelAnswers& answers) {
  std::string text = fmt::format("{} chunks", loaded.volume.chunk_count());
  if (built != nullptr) {
    text += fmt::format(", {} triangles, {} solids, {} mesh voxels", triangle_count(built->shapes),
                        built->solids.size(), built->meshes.size());
  }
  text += '\n';
  for (const auto& [at, voxel] : answers.voxels) text += fmt::format("{},{},{}: {}\n", at.x, at.y, at.z, voxel);
  for (const std::optional<VoxelHit>& hit : answers.hits) {
    text += hit ? fmt::format("the ray hits {},{},{} at {:g},{:g},{:g}\n", hit->at.x, hit->at.y, hit->at.z,
                              hit->point.x, hit->point.y, hit->point.z)
                : "the ray hits nothing\n";
  }
  for (const std::string& output : options.outputs) text += fmt::format("wrote {}\n", output);
  return text;
}

}  // namespace

void run_voxel(const VoxelOptions& options, const CommonOptions& common) {
  LoadedVoxels loaded =
      load_voxels(options.file, options.materials, DiskReader(), common.threads, ProgressLine().progress());
  for (const std::string& output : options.outputs) check_output(output, options, loaded);
  for (const std::string& edit : options.edits)
    in_file("--set", [&] { apply_voxel_edit(edit, loaded.volume, loaded.materials); });
  const VoxelAnswers answers = answer(options, loaded);
  const bool needs_mesh = common.json || std::ranges::any_of(options.outputs, is_glb);
  BuiltVoxels built;
  if (needs_mesh)
    built = in_file(options.file, [&] { return build_voxels(loaded, common.threads, ProgressLine().progress()); });
  for (const std::string& output : options.outputs) {
    const std::string path = path_in("", output);
    const std::string file = file_name_of(path);
    write_file(path, is_glb(path) ? write_voxels_glb(file.substr(0, file.size() - 4), built, loaded.assets)
                                  : write_chunks(loaded.volume, loaded.materials));
  }
  print_warnings(loaded.warnings);
  print(common.json ? write_voxels_report(built, loaded.volume.chunk_count(), answers, loaded.warnings)
                    : summary(options, loaded, needs_mesh ? &built : nullptr, answers));
}

}  // namespace underfoot::cli
