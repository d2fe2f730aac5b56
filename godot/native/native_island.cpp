#include "classes.hpp"
#include "formats/island_output.hpp"
#include "formats/whitebox_file.hpp"
#include "island/lint.hpp"
#include "island/textures.hpp"
#include "script_reader.hpp"
#include "watched_work.hpp"

namespace underfoot::godot {
namespace {

Value warnings_value(const Warnings& warnings) {
  return Value::array(warnings, [](const Fault& fault) {
    return Value::dictionary({{"place", fault.place}, {"problem", fault.problem}, {"message", fault.text()}});
  });
}

/// One island over time. A worker calls one of the methods that take a whitebox, one at a time. The main thread calls
/// `begin` before each, and may call `cancel` and `progress` during it.
class NativeIsland {
 public:
  Value begin() { return work_.begin(); }
  Value cancel() { return work_.cancel(); }
  Value progress() { return work_.report(); }

  Value preview(const Value& text) { return mesh_value(update(text).mesh()); }

  Value lint(const Value& text) {
    return Value::dictionary(
        {{"warnings", warnings_value(underfoot::lint(update(text), WatchedWork::threads(), work_.progress()))}});
  }

  Value finalize(const Value& text) {
    const FinishedIsland made = underfoot::finalize(update(text), WatchedWork::threads(), work_.progress());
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

  Value export_glb(const Value& text, const Value& name) {
    const FinishedIsland made = underfoot::finalize(update(text), WatchedWork::threads(), work_.progress());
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
    island_ =
        Island(read_whitebox(text.as_bytes()), WatchedWork::threads(), work_.progress(), island_ ? &*island_ : nullptr);
    return *island_;
  }

  WatchedWork work_;
  std::optional<Island> island_;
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
