#include "classes.hpp"
#include "formats/island_output.hpp"
#include "formats/whitebox_file.hpp"
#include "host.hpp"
#include "island/lint.hpp"
#include "island/textures.hpp"
#include "script_reader.hpp"

namespace underfoot::godot {
namespace {

Value warnings_value(const Warnings& warnings) {
  return Value::array(warnings, [](const Fault& fault) {
    return Value::dictionary({{"place", fault.place}, {"problem", fault.problem}, {"message", fault.text()}});
  });
}

/// One island over time, which is built again only where its whitebox has changed. For any thread.
class NativeIsland final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeIsland";

  NativeIsland() = default;
  NativeIsland(const NativeIsland&) = delete;
  NativeIsland& operator=(const NativeIsland&) = delete;
  ~NativeIsland() override {
    if (island_) scheduler().discard(std::make_shared<Island>(std::move(*island_)));
  }

  Dictionary preview(Bytes text) { return mesh_value(update(text).mesh()); }

  Dictionary lint(Bytes text) {
    return Value::dictionary({{"warnings", warnings_value(underfoot::lint(update(text), 0, current_progress()))}});
  }

  Dictionary finalize(Bytes text) {
    const FinishedIsland made = underfoot::finalize(update(text), 0, current_progress());
    Value value = mesh_value(made.mesh);
    value.set("warnings", warnings_value(made.warnings));
    value.set("tangents", bytes_of(made.mesh.tangents).call("to_float32_array"));
    value.set("colors", bytes_of(made.mesh.colors).call("to_color_array"));
    value.set("uvs", Value(made.mesh.uvs));
    value.set("second_uvs", Value(made.mesh.second_uvs));
    value.set("levels", Value::array(made.levels, [](const CoarseLod& level) {
                return Value::dictionary({{"error_m", level.error_m}, {"indices", indices_value(level.indices)}});
              }));
    value.set("hulls", Value::array(made.hulls, hull_value));
    value.set("volume_m3", made.volume_m3);
    value.set("mass_kg", made.mass_kg);
    value.set("centre_of_mass", made.centre_of_mass);
    return value;
  }

  Dictionary export_glb(Bytes text, const std::string& name) {
    const FinishedIsland made = underfoot::finalize(update(text), 0, current_progress());
    return Value::dictionary(
        {{"glb", Value::bytes(write_island_glb(name, made))}, {"warnings", warnings_value(made.warnings)}});
  }

  /// RGBA8 images.
  static Dictionary textures(std::int64_t size, std::int64_t seed) {
    const IslandTextures made =
        make_island_textures(static_cast<int>(std::clamp<std::int64_t>(size, 0, 1 << 20)), seed, 0);
    return Value::dictionary({{"noise", bytes_of(made.noise.values)}, {"normals", bytes_of(made.normals.values)}});
  }

 private:
  /// A fault leaves the last good island as it was.
  Island update(Bytes text) {
    std::unique_lock lock(mutex_);
    const std::optional<Island> earlier = island_;
    lock.unlock();
    Island island(read_whitebox(text), 0, current_progress(), earlier ? &*earlier : nullptr);
    lock.lock();
    island_ = island;
    return island;
  }

  std::mutex mutex_;
  std::optional<Island> island_;
};

}  // namespace

ClassBinding bind_native_island() {
  using Self = NativeIsland;
  return bind_class<Self>({bind_method("preview", &Self::preview, "whitebox"),
                           bind_method("lint", &Self::lint, "whitebox"),
                           bind_method("finalize", &Self::finalize, "whitebox"),
                           bind_method("export_glb", &Self::export_glb, "whitebox", "name"),
                           bind_method("textures", &Self::textures, "size", "seed")});
}

}  // namespace underfoot::godot
