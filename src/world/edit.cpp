#include "underfoot/world/edit.hpp"

namespace underfoot {

std::vector<Edit> edits_between(const WorldDescription& from, const WorldDescription& to) {
  // Taking it apart means that a new member cannot be forgotten.
  const auto& [ground, pads, rule, placed, exclusions, agents, marks, parts, game, layers, rows, removed] = to;
  std::vector<Edit> edits;
  if (ground != from.ground) edits.emplace_back(SetGround{ground});
  if (pads != from.pads) edits.emplace_back(SetPads{pads});
  if (rule != from.rule) edits.emplace_back(SetRule{rule});
  if (placed != from.placed) edits.emplace_back(SetHandPlacements{placed});
  if (exclusions != from.exclusions) edits.emplace_back(SetExclusions{exclusions});
  if (agents != from.agents) edits.emplace_back(SetAgents{agents});
  if (marks != from.marks) edits.emplace_back(SetMarks{marks});
  if (parts != from.parts) edits.emplace_back(SetParts{parts});
  if (game != from.game) edits.emplace_back(SetGameSurfaces{game});
  if (layers != from.layers) edits.emplace_back(SetLayers{layers});
  if (rows != from.rows) edits.emplace_back(SetRows{rows});
  if (removed != from.removed) edits.emplace_back(SetRemoved{removed});
  return edits;
}

bool Touched::empty() const {
  return ground.empty() && sketched.empty() && pieces.empty() && scene_solids.empty() &&
         !(biomes || rule || agents || marks || parts);
}

void Touched::add(const Touched& other) {
  const auto append = [](std::vector<Rect>& to, const std::vector<Rect>& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  append(ground, other.ground);
  append(sketched, other.sketched);
  for (const auto& [surface, regions] : other.pieces) append(pieces[surface], regions);
  for (const auto& [space, regions] : other.scene_solids) append(scene_solids[space], regions);
  biomes = biomes || other.biomes;
  rule = rule || other.rule;
  agents = agents || other.agents;
  marks = marks || other.marks;
  parts = parts || other.parts;
}

}  // namespace underfoot
