#include <numbers>

#include "classes.hpp"
#include "script_reader.hpp"
#include "underfoot/formats/gltf.hpp"
#include "underfoot/pipeline/load.hpp"
#include "underfoot/scatter/stream.hpp"

namespace underfoot::godot {
namespace {

/// Each placement becomes a Dictionary, which is far larger than the placement.
constexpr double query_limit_m2 = 1e8;

Value placement_value(const Scatter& scatter, const Placement& placement) {
  return Value::dictionary({{"key", scatter.key_of(placement)},
                            {"piece", scatter.kit()[placement.piece].id},
                            {"class", scatter.classes()[placement.piece_class].name},
                            {"at", placement.at},
                            {"yaw_deg", placement.yaw_deg},
                            {"scale", placement.scale},
                            {"pose", placement.pose},
                            {"radius_m", placement.radius_m},
                            {"blocks", placement.blocks},
                            {"biome", scatter.biomes().all()[placement.biome].name},
                            {"transform", scatter.transform_of(placement)}});
}

Value body_value(const Scatter& scatter, const Body& body) {
  return Value::dictionary(
      {{"id", body.id},
       {"origin", body.origin},
       {"pieces", Value::array(body.placements, [](const Placement& placement) { return placement.piece; })},
       {"transforms", Value::array(body.placements, [&](const Placement& placement) {
          return Transform{.origin = -body.origin} * scatter.transform_of(placement);
        })}});
}

Value batch_value(const Batch& batch) {
  return Value::dictionary({{"id", batch.id},
                            {"piece", batch.piece},
                            {"level", batch.level},
                            {"origin", batch.origin},
                            {"buffer", Value(batch.transforms)},
                            {"bounds", batch.transforms.empty() ? Box{Vec3(0), Vec3(0)} : batch.bounds},
                            {"largest_scale", batch.largest_scale}});
}

/// One world's scatter. `advance` and `piece_model` run on a worker, and the rest on the main thread.
class NativeScatter {
 public:
  Value load(const Value& path, const Value& files) {
    stream_.reset();
    files_ = ScriptReader(files);
    loaded_ = load_world(path.as_text(), files_);
    return Value::dictionary({{"warnings", texts_of(loaded_->warnings)}, {"bounds", default_region(loaded_->world)}});
  }

  Value check_models() {
    Warnings faults;
    for (std::size_t piece = 0; piece < scatter().kit().size(); ++piece) {
      try {
        load_levels(loaded(), piece, files_);
      } catch (const Error& error) {
        faults.push_back(error.fault());
      }
    }
    return Value::dictionary({{"warnings", texts_of(faults)}});
  }

  /// Mesh `n` of `glb` is level `n`.
  Value piece_model(const Value& index) {
    const auto piece = static_cast<std::size_t>(index.as_int());
    return Value::dictionary(
        {{"glb", Value::bytes(write_glb(load_levels(loaded(), piece, files_)))},
         {"shadows", Value::array(scatter().kit()[piece].levels, [](const Level& level) { return level.shadow; })}});
  }

  Value piece_solids(const Value& index) {
    return Value::dictionary({{"hulls", Value::array(scatter().solids_of(index.as_int()), [](const Polytope& hull) {
                                 return Value(std::vector<glm::vec3>(hull.points.begin(), hull.points.end()));
                               })}});
  }

  Value placements_in(const Value& rect) {
    const Rect region = rect.as_rect().clipped(scatter().surface().bounds().grown(1));
    if (!region.empty())
      require_at_most("", region.size().x * region.size().y, query_limit_m2, "square metres",
                      "ask for a smaller region");
    return Value::dictionary(
        {{"placements", Value::array(scatter().placements_in(region), [&](const Placement& placement) {
            return placement_value(scatter(), placement);
          })}});
  }

  Value place(const Value& piece, const Value& at, const Value& yaw, const Value& scale, const Value& pose) {
    const HandPlacement hand{piece.as_text(), at.as_vec2(), yaw.as_number() * (180 / std::numbers::pi),
                             scale.as_number(), static_cast<int>(std::clamp<std::int64_t>(pose.as_int(), -1000, 1000))};
    Warnings warnings;
    const Placement placed = scatter().place(hand, warnings);
    if (stream_) stream_->invalidate(scatter().region_changed_by(placed));
    return Value::dictionary({{"placement", placement_value(scatter(), placed)}, {"warnings", texts_of(warnings)}});
  }

  Value height_at(const Value& at) {
    return Value::dictionary({{"height", scatter().surface().at(at.as_vec2()).height}});
  }

  /// No `advance` may be running.
  Value start_stream(const Value& draw, const Value& solids_within_m) {
    stream_ = std::make_unique<Stream>(scatter(), StreamSettings{draw.as_bool(), solids_within_m.as_number()});
    progress_ = std::make_unique<Progress>();
    return Value::dictionary();
  }

  Value advance(const Value& viewers) {
    if (!stream_) throw Error("", "no stream is started", "");
    std::vector<Vec2> points;
    for (const glm::vec3& viewer : viewers.as_points()) points.push_back(flatten(viewer));
    const StreamChanges changes = stream_->advance(points, *progress_);
    return Value::dictionary(
        {{"bodies", Value::array(changes.bodies, [&](const Body& body) { return body_value(scatter(), body); })},
         {"batch_groups", Value::array(changes.batch_groups, [](const std::vector<Batch>& group) {
            return Value::array(group, batch_value);
          })}});
  }

  Value cancel() {
    progress_->cancel();
    return Value::dictionary();
  }

 private:
  LoadedWorld& loaded() {
    if (!loaded_) throw Error("", "no world is loaded", "set world_file");
    return *loaded_;
  }
  Scatter& scatter() { return loaded().world.scatter; }

  ScriptReader files_;
  std::optional<LoadedWorld> loaded_;
  std::unique_ptr<Stream> stream_;
  std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
};

}  // namespace

ClassBinding bind_native_scatter() {
  return bind_class<NativeScatter>("UnderfootNativeScatter",
                                   {
                                       bind_method("load", &NativeScatter::load),
                                       bind_method("check_models", &NativeScatter::check_models),
                                       bind_method("piece_model", &NativeScatter::piece_model),
                                       bind_method("piece_solids", &NativeScatter::piece_solids),
                                       bind_method("placements_in", &NativeScatter::placements_in),
                                       bind_method("place", &NativeScatter::place),
                                       bind_method("height_at", &NativeScatter::height_at),
                                       bind_method("start_stream", &NativeScatter::start_stream),
                                       bind_method("advance", &NativeScatter::advance),
                                       bind_method("cancel", &NativeScatter::cancel),
                                   });
}

}  // namespace underfoot::godot
