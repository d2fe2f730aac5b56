#include "nav/tile_split.hpp"

#include "nav/mesh_cutter.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

class Splitter {
 public:
  Splitter(NavTile whole, const std::function<Cell(const Vec2&)>& cell_of, const std::optional<Cell>& only)
      : whole_(std::move(whole)), polys_(whole_.mesh.polys) {
    if (only) tile_in(*only).mesh.warnings = std::move(whole_.mesh.warnings);
    std::map<Cell, std::uint32_t> counts;
    homes_.reserve(polys_.size());
    for (NavPolygon& poly : polys_) {
      const Cell cell = cell_of(flatten(middle_of(poly.polygon)));
      homes_.push_back(!only || cell == *only ? Home{cell, &tile_in(cell), counts[cell]++} : Home{cell});
      for (std::size_t index = 0; poly.is_draped && index < poly.portals.size(); ++index) {
        for (Vec3* end : {&poly.portals[index].from, &poly.portals[index].to})
          end->y = whole_.ground->at(flatten(*end)).height;
      }
    }
    for (const auto& [cell, count] : counts) tiles_[cell].mesh.polys.reserve(count);
  }

  TilesByCell split() && {
    std::vector<std::uint32_t> firsts;
    std::vector<std::uint32_t> portal_numbers;
    for (std::uint32_t poly = 0; poly < polys_.size(); ++poly) {
      firsts.push_back(static_cast<std::uint32_t>(portal_numbers.size()));
      if (homes_[poly].tile == nullptr) continue;
      std::uint32_t kept = 0;
      for (const Portal& portal : polys_[poly].portals) {
        portal_numbers.push_back(leaves(poly, portal.beyond) ? no_poly : kept++);
        if (leaves(poly, portal.beyond)) add_exit(poly, portal);
      }
    }
    for (std::uint32_t poly = 0; poly < polys_.size(); ++poly) {
      if (homes_[poly].tile == nullptr) continue;
      std::vector<Portal>& portals = homes_[poly].tile->mesh.polys.emplace_back(std::move(polys_[poly])).portals;
      std::erase_if(portals, [&](const Portal& portal) { return leaves(poly, portal.beyond); });
      for (Portal& portal : portals) {
        portal.back = portal_numbers[firsts[portal.beyond] + portal.back];
        portal.beyond = homes_[portal.beyond].poly;
      }
    }
    for (Link& link : whole_.mesh.links) {
      if (link.two_way)
        add_link({link.kind, link.name, link.to, link.from, false, {link.arc.rbegin(), link.arc.rend()}, link.gates});
      add_link(std::move(link));
    }
    for (auto& [cell, tile] : tiles_) tile.finish();
    return std::move(tiles_);
  }

 private:
  /// Where a polygon goes.
  struct Home {
    Cell cell;
    /// Null if it is left out.
    NavTile* tile = nullptr;
    std::uint32_t poly = no_poly;
  };

  NavTile& tile_in(const Cell& cell) {
    const auto [known, is_new] = tiles_.try_emplace(cell);
    if (is_new)
      known->second = {
          .mesh = {whole_.mesh.agent}, .gate_names = whole_.gate_names, .ground = whole_.ground, .cell = cell};
    return known->second;
  }

  [[nodiscard]] bool leaves(std::uint32_t from, std::uint32_t to) const { return homes_[to].tile != homes_[from].tile; }

  void add_exit(std::uint32_t poly, const Portal& portal) {
    const Cell& beyond = homes_[portal.beyond].cell;
    const Cell toward{beyond.column - homes_[poly].cell.column, beyond.row - homes_[poly].cell.row};
    if (std::abs(toward.column) + std::abs(toward.row) != 1) return;
    const Portal& back = polys_[portal.beyond].portals[portal.back];
    homes_[poly].tile->exits.push_back({homes_[poly].poly,
                                        portal.from,
                                        portal.to,
                                        {back.to.y, back.from.y},
                                        toward,
                                        polys_[poly].is_draped,
                                        portal.turns,
                                        polys_[poly].platform});
  }

  void add_link(Link link) {
    if (link.from.poly == no_poly || homes_[link.from.poly].tile == nullptr) return;
    const Home& home = homes_[link.from.poly];
    link.to.poly =
        link.to.poly == no_poly || leaves(link.from.poly, link.to.poly) ? no_poly : homes_[link.to.poly].poly;
    link.from.poly = home.poly;
    link.two_way = false;
    home.tile->mesh.links.push_back(std::move(link));
  }

  NavTile whole_;
  std::vector<NavPolygon>& polys_;
  std::vector<Home> homes_;
  TilesByCell tiles_;
};

}  // namespace

TilesByCell split_by_cell(NavTile whole, const std::function<Cell(const Vec2&)>& cell_of,
                          const std::optional<Cell>& only) {
  return Splitter(std::move(whole), cell_of, only).split();
}

TilesByCell cut_into_tiles(NavTile whole, const TileGrid& grid) {
  MeshCutter cutter(whole);
  const auto count = static_cast<std::uint32_t>(whole.mesh.polys.size());
  for (std::uint32_t poly = 0; poly < count; ++poly) cutter.cut_along_grid(poly, grid.origin, grid.size);
  cutter.finish();
  return split_by_cell(std::move(whole), [&](const Vec2& point) { return grid.holding(point); });
}

}  // namespace underfoot
