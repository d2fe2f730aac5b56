// The instances of one surface's pieces.
#include <numbers>
#include <set>

#include "world/batcher.hpp"
#include "world/piece_cells.hpp"

namespace underfoot {
namespace {

/// Wide, for few draws and few updates. Where places limit the variants it is whole places, which hold few pieces.
/// A crowded class has narrower ones, so that no one change is long.
double cell_m_of(const Scatter& scatter, std::size_t index) {
  const PieceClass& piece_class = scatter.classes()[index];
  const double seen_m = piece_class.levels_m.back();
  const double places = std::round(seen_m / piece_class.place_m);
  const double wide_m = piece_class.variants > 0 && places >= 1 ? places * piece_class.place_m : 2 * seen_m;
  return std::min(wide_m, std::max(std::sqrt(7000 / scatter.density_of(index)), seen_m / 4));
}

/// So few are in sight that a draw for each cell would cost more than culling saves.
bool is_sparse(const Scatter& scatter, std::size_t index) {
  const double seen_m = scatter.classes()[index].levels_m.back();
  return std::numbers::pi * seen_m * seen_m * scatter.density_of(index) <= 2500;
}

class BatchStream final : public Stream {
 public:
  BatchStream(std::uint64_t first_id, std::string surface) : Stream(first_id), surface_(std::move(surface)) {}

  void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) override {
    const Scatter& scatter = input.world->scatter_on(surface_);
    if (!batcher_) set_up(scatter, input.settings);
    batcher().scatter = scatter;
    viewers_.clear();
    for (const Viewer& viewer : input.viewers) viewers_.try_emplace({viewer.at.x, viewer.at.z}, viewers_.size());
    const auto range_of = [&](const Layer& layer) { return scatter.classes()[layer.piece_class].levels_m.back(); };
    cells_.follow(scatter, input.viewers, touched, range_of, [&](const Layer& layer, Entry& entry) {
      entry.second.kept.placements.clear();
      send(layer, entry, true, output);
    });
    for (Layer& layer : cells_.layers) {
      for (Entry& entry : layer.cells.tiles()) send(layer, entry, false, output);
      if (sheets_.contains(layer.piece_class)) unmerged_.insert(layer.piece_class);
    }
    merge(output);
  }

  void advance(std::size_t count, StreamOutput& output) override {
    cells_.advance(batcher().scatter, count, [&](const Layer& layer, Entry& entry) {
      entry.second.kept.kept.version = ++last_version_;
      ++output.tiles_made;
      send(layer, entry, true, output);
    });
    merge(output);
  }

  [[nodiscard]] Backlog backlog() const override { return cells_.backlog(); }

 private:
  struct Drawn {
    SentBatches sent;
    /// No two sets of placements have the same.
    std::uint64_t version = 0;
  };
  using Layer = PieceCells<Drawn>::Layer;
  using Entry = PieceCells<Drawn>::Entry;

  /// All the cells of a sparse class that are nearest to one viewer, drawn as one.
  struct Sheet {
    std::vector<std::uint64_t> versions;
    std::vector<Placement> placements;
    Rect bounds;
    SentBatches sent;
  };

  Batcher& batcher() { return batcher_.value(); }

  void set_up(const Scatter& scatter, const StreamSettings& settings) {
    Batcher& made = batcher_.emplace(Batcher{scatter, {}, {}, [this] { return new_id(); }});
    std::set<std::size_t> classes;
    for (std::size_t index = 0; index < scatter.kit().size(); ++index) {
      const Piece& piece = scatter.kit()[index];
      const std::size_t own = *classes.insert(scatter.class_of(index)).first;
      made.live_within_m.push_back(settings.live_within_m.contains(piece.id) ? settings.live_within_m.at(piece.id) : 0);
      made.goes_by_cell.push_back(piece.sway && !piece.levels.back().is_impostor &&
                                  cell_m_of(scatter, own) < scatter.classes()[own].levels_m.back() / 2);
    }
    for (const std::size_t index : classes) {
      cells_.add_layer(index, cell_m_of(scatter, index));
      if (is_sparse(scatter, index)) sheets_[cells_.layers.back().piece_class];
    }
  }

  void send(const Layer& layer, Entry& entry, bool has_changed, StreamOutput& output) {
    if (sheets_.contains(layer.piece_class)) return;
    auto& [cell, tile] = entry;
    const Rect bounds = layer.bounds(cell);
    const double distance_m = tile.viewers.empty() ? 0 : distance_to_nearest(tile.viewers, bounds);
    const Batcher::Cell drawn{layer.piece_class, bounds, tile.kept.placements, has_changed, tile.viewers, distance_m};
    std::ranges::move(batcher().update(drawn, tile.kept.kept.sent), std::back_inserter(output.changes));
  }

  /// A sparse class is sent once all its cells are worked out.
  void merge(StreamOutput& output) {
    for (Layer& layer : cells_.layers) {
      if (layer.cells.backlog().nearest_m < infinity || unmerged_.erase(layer.piece_class) == 0) continue;
      // A cell can pass from one viewer to another, so a piece's batches trade instances between sheets too.
      std::map<std::uint32_t, std::vector<Batch>> by_piece;
      for (BatchGroup& group : update_sheets(layer))
        std::ranges::move(group.batches, std::back_inserter(by_piece[group.piece]));
      for (auto& [piece, batches] : by_piece)
        output.changes.emplace_back(BatchGroup{batcher().scatter, piece, std::move(batches)});
    }
  }

  std::vector<BatchGroup> update_sheets(Layer& layer) {
    struct Wanted {
      std::vector<const Entry*> cells;
      std::vector<std::uint64_t> versions;
      /// By their numbers.
      std::map<std::size_t, Vec2> viewers;
    };
    std::vector<Sheet>& sheets = sheets_.at(layer.piece_class);
    sheets.resize(std::max(sheets.size(), viewers_.size()));
    std::vector<Wanted> wanted(sheets.size());
    for (const Entry& entry : layer.cells.tiles()) {
      const auto& [cell, tile] = entry;
      if (tile.kept.placements.empty()) continue;
      const Rect bounds = layer.bounds(cell);
      const Vec2 nearest =
          std::ranges::min(tile.viewers, {}, [&](const Vec2& viewer) { return bounds.distance_to(viewer); });
      Wanted& own = wanted[viewers_.at({nearest.x, nearest.y})];
      own.cells.push_back(&entry);
      own.versions.push_back(tile.kept.kept.version);
      for (const Vec2& viewer : tile.viewers) own.viewers[viewers_.at({viewer.x, viewer.y})] = viewer;
    }
    std::vector<BatchGroup> groups;
    for (std::size_t index = 0; index < sheets.size(); ++index) {
      Sheet& sheet = sheets[index];
      const bool has_changed = wanted[index].versions != sheet.versions;
      if (has_changed) {
        sheet.versions = wanted[index].versions;
        sheet.placements.clear();
        for (const Entry* entry : wanted[index].cells)
          std::ranges::copy(entry->second.kept.placements, std::back_inserter(sheet.placements));
        std::ranges::stable_sort(sheet.placements, {}, &Placement::piece);
        if (!sheet.versions.empty())
          sheet.bounds = layer.bounds(layer.cells.grid().holding(wanted[index].viewers.at(index)));
      }
      std::vector<Vec2> viewers;
      for (const auto& [number, viewer] : wanted[index].viewers) viewers.push_back(viewer);
      std::ranges::move(
          batcher().update({layer.piece_class, sheet.bounds, sheet.placements, has_changed, viewers}, sheet.sent),
          std::back_inserter(groups));
    }
    return groups;
  }

  std::string surface_;
  std::optional<Batcher> batcher_;
  PieceCells<Drawn> cells_;
  /// Each one's number, by its x and z.
  std::map<std::pair<double, double>, std::size_t> viewers_;
  /// By sparse class, then by viewer.
  std::map<std::uint32_t, std::vector<Sheet>> sheets_;
  /// The sparse classes whose sheets may be out of date.
  std::set<std::uint32_t> unmerged_;
  std::uint64_t last_version_ = 0;
};

}  // namespace

std::unique_ptr<Stream> make_batch_stream(std::uint64_t first_id, const std::string& surface) {
  return std::make_unique<BatchStream>(first_id, surface);
}

}  // namespace underfoot
