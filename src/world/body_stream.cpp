// The solids of one surface's pieces: a body for each class and small cell.
#include <set>
#include <utility>

#include "world/piece_cells.hpp"

namespace underfoot {
namespace {

class BodyStream final : public Stream {
 public:
  BodyStream(std::uint64_t first_id, std::string surface) : Stream(first_id), surface_(std::move(surface)) {}

  void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) override {
    const bool is_first = !scatter_;
    const Scatter& scatter = scatter_.emplace(input.world->scatter_on(surface_));
    std::set<std::size_t> classes;
    for (std::size_t piece = 0; piece < scatter.kit().size() && is_first; ++piece) {
      if (!scatter.solids_of(piece).empty()) classes.insert(scatter.class_of(piece));
    }
    // A body of a few sites is quick for a physics engine to take in.
    for (const std::size_t index : classes)
      cells_.add_layer(index, std::clamp(6 * scatter.lattice_of(index), 8.0, 96.0));
    const auto range_of = [&](const Cells::Layer& layer) {
      return input.settings.solid_pieces_within_m + viewer_step_m + scatter.reach_of(layer.piece_class);
    };
    cells_.follow(scatter, input.viewers, touched, range_of, [&](const Cells::Layer& /*layer*/, Cells::Entry& entry) {
      if (entry.second.kept.kept.id != 0) output.changes.emplace_back(Removal{entry.second.kept.kept.id});
    });
  }

  void advance(std::size_t count, StreamOutput& output) override {
    cells_.advance(scatter_.value(), 4 * count, [&](const Cells::Layer& layer, Cells::Entry& entry) {
      std::vector<Placement> blocking = entry.second.kept.placements;
      std::erase_if(blocking, [](const Placement& placement) { return !placement.blocks; });
      Sent& sent = entry.second.kept.kept;
      if (blocking == sent.placements) return;
      ++output.tiles_made;
      if (blocking.empty()) {
        output.changes.emplace_back(Removal{std::exchange(sent, {}).id});
        return;
      }
      sent = {sent.id != 0 ? sent.id : new_id(), blocking};
      output.changes.emplace_back(
          PieceBody{sent.id, scatter_.value(), layer.piece_class, layer.origin(entry.first), std::move(blocking)});
    });
  }

  [[nodiscard]] Backlog backlog() const override { return cells_.backlog(); }

 private:
  struct Sent {
    std::uint64_t id = 0;
    std::vector<Placement> placements;
  };
  using Cells = PieceCells<Sent>;

  std::string surface_;
  std::optional<Scatter> scatter_;
  Cells cells_;
};

}  // namespace

std::unique_ptr<Stream> make_body_stream(std::uint64_t first_id, const std::string& surface) {
  return std::make_unique<BodyStream>(first_id, surface);
}

}  // namespace underfoot
