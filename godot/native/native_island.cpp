#include <mutex>
#include <thread>

#include "classes.hpp"
#include "script_reader.hpp"
#include "underfoot/formats/island_output.hpp"
#include "underfoot/formats/whitebox_file.hpp"
#include "underfoot/island/lint.hpp"
#include "underfoot/island/textures.hpp"

namespace underfoot::godot {
namespace {

template <typename Item>
Value bytes_of(const std::vector<Item>& items) {
  return Value::bytes({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
}

/// Godot's front faces are clockwise.
Value indices_value(std::vector<std::uint32_t> indices) {
  for (std::size_t first = 0; first < indices.size(); first += 3) std::swap(indices[first + 1], indices[first + 2]);
  return bytes_of(indices).call("to_int32_array");
}

Value mesh_value(const Mesh& mesh) {
  return Value::dictionary({{"positions", Value(mesh.positions)},
                            {"normals", Value(mesh.normals)},
                            {"indices", indices_value(mesh.indices)}});
}

Value warnings_value(const Warnings& warnings) {
  return Value::array(warnings, [](const Fault& fault) {
    return Value::dictionary({{"place", fault.place}, {"problem", fault.problem}, {"message", fault.text()}});
  });
}

/// One island over time. A worker calls one of the methods that take a whitebox, one at a time. The main thread calls
/// `begin` before each, and may call `cancel` and `progress` during it.
class NativeIsland {
 public:
  Value begin() {
    progress_ = std::make_unique<Progress>([this](std::string_view stage, double done) {
      const std::scoped_lock lock(mutex_);
      stage_ = {std::string(stage), done};
    });
    stage_ = {};
    return Value::dictionary();
  }

  Value cancel() {
    progress_->cancel();
    return Value::dictionary();
  }

  Value progress() {
    const std::scoped_lock lock(mutex_);
    return Value::dictionary({{"stage", stage_.first}, {"done", stage_.second}});
  }

  Value preview(const Value& text) { return mesh_value(update(text).mesh()); }

  Value lint(const Value& text) {
    return Value::dictionary({{"warnings", warnings_value(underfoot::lint(update(text), threads_, *progress_))}});
  }

  Value finalize(const Value& text) {
    const FinishedIsland made = underfoot::finalize(update(text), threads_, *progress_);
    Value value = mesh_value(made.mesh);
    value.set("warnings", warnings_value(made.warnings));
    value.set("tangents", bytes_of(made.mesh.tangents).call("to_float32_array"));
    value.set("colors", bytes_of(made.mesh.colors).call("to_color_array"));
    value.set("uvs", Value(made.mesh.uvs));
    value.set("second_uvs", Value(made.mesh.second_uvs));
    value.set("levels", Value::array(made.levels, [](const CoarseLevel& level) {
                return Value::dictionary({{"error_m", level.error_m}, {"indices", indices_value(level.indices)}});
              }));
    value.set("hulls", Value::array(made.hulls, points_value));
    value.set("volume_m3", made.volume_m3);
    value.set("mass_kg", made.mass_kg);
    value.set("centre_of_mass", made.centre_of_mass);
    return value;
  }

  Value export_glb(const Value& text, const Value& name) {
    const FinishedIsland made = underfoot::finalize(update(text), threads_, *progress_);
    return Value::dictionary(
        {{"glb", Value::bytes(write_island_glb(name.as_text(), made))}, {"warnings", warnings_value(made.warnings)}});
  }

  /// RGBA8 images.
  Value textures(const Value& size, const Value& seed) {  // NOLINT(readability-convert-member-functions-to-static)
    const IslandTextures made =
        make_island_textures(static_cast<int>(std::clamp<std::int64_t>(size.as_int(), 0, 1 << 20)), seed.as_int(), 0);
    return Value::dictionary({{"noise", bytes_of(made.noise.values)}, {"normals", bytes_of(made.normals.values)}});
  }

 private:
  /// A fault leaves the last good island as it was.
  const Island& update(const Value& text) {
    island_ = Island(read_whitebox(text.as_bytes()), threads_, *progress_, island_ ? &*island_ : nullptr);
    return *island_;
  }

  /// One core is left to the editor or the game.
  unsigned threads_ = std::max(2U, std::thread::hardware_concurrency()) - 1;
  std::optional<Island> island_;
  std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
  std::mutex mutex_;
  std::pair<std::string, double> stage_;
};

}  // namespace

ClassBinding bind_native_island() {
  using Self = NativeIsland;
  return bind_class<Self>("UnderfootNativeIsland",
                          {bind_method("begin", &Self::begin), bind_method("cancel", &Self::cancel),
                           bind_method("progress", &Self::progress), bind_method("preview", &Self::preview),
                           bind_method("lint", &Self::lint), bind_method("finalize", &Self::finalize),
                           bind_method("export_glb", &Self::export_glb), bind_method("textures", &Self::textures)});
}

}  // namespace underfoot::godot
