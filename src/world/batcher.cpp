#include "world/batcher.hpp"

#include <algorithm>

namespace underfoot {
namespace {

/// LODs are chosen again when a viewer has moved by this share of its distance.
constexpr double lod_slack = 0.1;

/// From this share of a LOD's distance on, a piece with an impostor is in the next too. The shader's fade lies within
/// that, less the slack at each end.
constexpr double cross_fade_from = 0.68;

/// These two are added to a member's index.
constexpr std::uint32_t fades_out = 1U << 31U;
constexpr std::uint32_t fades_in = 1U << 30U;

using Sent = SentBatches::Sent;

bool have_moved(std::span<const Vec2> from, std::span<const Vec2> to, double distance_m) {
  return !std::ranges::equal(from, to, [&](const Vec2& a, const Vec2& b) { return glm::distance(a, b) <= distance_m; });
}

/// Brings up to date each LOD's edge that lags by more than its slack. Returns whether there was any.
bool catch_up(const Batcher::Cell& cell, std::span<const double> lods_m, SentBatches& sent) {
  sent.viewers.resize(lods_m.size());
  bool has_moved = false;
  for (std::size_t lod = 0; lod < lods_m.size(); ++lod) {
    // A cell far beyond the edge can wait for longer, until the viewer might have brought it within the slack.
    const double slack_m = lod_slack * std::max(lods_m[lod], cell.distance_m / (1 + lod_slack));
    if (!cell.has_changed && !have_moved(sent.viewers[lod], cell.viewers, slack_m)) continue;
    sent.viewers[lod].assign(cell.viewers.begin(), cell.viewers.end());
    has_moved = true;
  }
  return has_moved;
}

/// The members that each batch should have now.
std::map<std::uint32_t, std::vector<Sent>> choose_lods(const Batcher& batcher, std::span<const Placement> placements,
                                                       std::span<const double> lods_m,
                                                       std::span<const std::vector<Vec2>> viewers) {
  std::map<std::uint32_t, std::vector<Sent>> batches;
  std::vector<Sent>* lods = nullptr;
  for (std::uint32_t index = 0; index < placements.size(); ++index) {
    const Placement& placement = placements[index];
    if (index == 0 || placement.piece != placements[index - 1].piece) {
      lods = &batches[placement.piece];
      lods->resize(batcher.scatter.kit()[placement.piece].levels.size() + 1);
    }
    const Rect spot = Rect::around(flatten(placement.at), 0);
    std::size_t lod = 0;
    while (!batcher.goes_by_cell[placement.piece] && lod < lods_m.size() &&
           distance_to_nearest(viewers[lod], spot) > lods_m[lod])
      ++lod;
    if (lod == lods_m.size()) continue;
    const double live_m = batcher.live_within_m[placement.piece];
    const bool is_live = live_m > 0 && distance_to_nearest(viewers.front(), spot) < live_m;
    const Piece& piece = batcher.scatter.kit()[placement.piece];
    const std::size_t own = level_within(piece, lod, lods_m.size());
    const std::size_t next = level_within(piece, std::min(lod + 1, lods_m.size() - 1), lods_m.size());
    // Only the shaders of plants and impostors fade.
    const bool can_fade = piece.levels[next].is_impostor || (piece.sway && piece.levels.back().is_impostor);
    const bool is_in_both =
        can_fade && !is_live && next != own && distance_to_nearest(viewers[lod], spot) > cross_fade_from * lods_m[lod];
    (is_live ? lods->back() : (*lods)[own]).members.push_back(index + (is_in_both ? fades_out : 0));
    if (is_in_both) (*lods)[next].members.push_back(index + fades_in);
  }
  return batches;
}

void fill(Batch& batch, const Scatter& scatter, std::span<const Placement> placements,
          std::span<const std::uint32_t> members) {
  if (batch.is_live) {
    for (const std::uint32_t member : members) batch.live.push_back(placements[member]);
    return;
  }
  batch.transforms.reserve(members.size() * 12);
  for (const std::uint32_t member : members) {
    const Placement& placement = placements[member % fades_in];
    Transform transform = scatter.transform_of(placement);
    if (member >= fades_in) transform.basis[member >= fades_out ? 0 : 2] *= cross_fade_mark;
    const Vec3 offset = transform.origin - batch.origin;
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column)
        batch.transforms.push_back(static_cast<float>(transform.basis[column][row]));
      batch.transforms.push_back(static_cast<float>(offset[row]));
    }
    batch.bounds.include(offset);
    batch.largest_scale = std::max(batch.largest_scale, placement.scale);
  }
}

}  // namespace

double distance_to_nearest(std::span<const Vec2> viewers, const Rect& region) {
  double nearest = infinity;
  for (const Vec2& viewer : viewers) nearest = std::min(nearest, region.distance_to(viewer));
  return nearest;
}

std::vector<BatchGroup> Batcher::update(const Cell& cell, SentBatches& sent) const {
  const std::vector<double>& lods_m = scatter.classes()[cell.piece_class].levels_m;
  if (!catch_up(cell, lods_m, sent)) return {};
  auto wanted = choose_lods(*this, cell.placements, lods_m, sent.viewers);
  const std::size_t cells_lod =
      std::lower_bound(lods_m.begin(), lods_m.end() - 1, distance_to_nearest(sent.viewers.front(), cell.bounds)) -
      lods_m.begin();
  for (const auto& [piece, lods] : sent.batches) wanted[piece].resize(lods.size());
  std::vector<BatchGroup> groups;
  for (auto& [piece, lods] : wanted) {
    std::vector<Sent>& earlier = sent.batches[piece];
    earlier.resize(lods.size());
    std::vector<Batch> batches;
    for (std::uint32_t slot = 0; slot < lods.size(); ++slot) {
      std::vector<std::uint32_t>& members = lods[slot].members;
      const auto lod =
          static_cast<std::uint32_t>(slot == 0 && goes_by_cell[piece] ? std::min(cells_lod, lods.size() - 2) : slot);
      const bool is_same = members == earlier[slot].members && (!cell.has_changed || members.empty());
      if (is_same && (members.empty() || lod == earlier[slot].lod)) continue;
      batches.push_back({.id = earlier[slot].id != 0 ? earlier[slot].id : new_id(),
                         .lod = lod,
                         .origin = {cell.bounds.centre().x, 0, cell.bounds.centre().y},
                         .is_live = slot + 1 == lods.size(),
                         .has_same_instances = is_same});
      fill(batches.back(), scatter, cell.placements, members);
      earlier[slot] = {batches.back().id, lod, std::move(members)};
    }
    if (!batches.empty()) groups.push_back({scatter, piece, std::move(batches)});
  }
  return groups;
}

}  // namespace underfoot
