#include "formats/world_merge.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

namespace underfoot::test {
namespace {

using nlohmann::json;

TEST(WorldMerge, KeepsWhatIsNotOverriddenAndMovesPaths) {
  const std::string base = R"({"seed": 18446744073709551615, "ground": {"kind": "mesh", "file": "hill.glb"}, // a note
    "Scatter": {"classes": {"Rock": {"chance": {"a": 1}, "variants": 2}}, "placed": [{"piece": "a", "at": [1, 2]}]}})";
  const std::string overlay = R"({"biomes": [{"name": "b", "mask": {"file": "res://art/b.png"}}],
    "scatter": {"classes": {"rock": {"chance": {"b": 0.5}}}, "placed": [{"at": [1.0, 2.0], "piece": "a"}, {"piece": "b"}]}})";
  const MergedWorld merged = merge_world(base, "res://old/", overlay, "res://new/");
  EXPECT_EQ(merged.kit, "res://old/kit");
  EXPECT_EQ(json::parse(merged.text), json::parse(R"({"seed": 18446744073709551615,
    "ground": {"kind": "mesh", "file": "../old/hill.glb"}, "biomes": [{"name": "b", "mask": {"file": "../art/b.png"}}],
    "Scatter": {"classes": {"Rock": {"chance": {"b": 0.5}, "variants": 2}}, "kit": "../old/kit",
                "placed": [{"piece": "a", "at": [1, 2]}, {"piece": "b"}]}})"));
  EXPECT_EQ(merge_world(merged.text, "res://new/", overlay, "res://new/").text.size(), merged.text.size());
}

TEST(WorldMerge, KeepsTheSchemaWithinReach) {
  const auto schema_after = [](const std::string& schema) {
    return (
        json::parse(merge_world(R"({"$schema": ")" + schema + "\"}", "res://world/", "{}", "res://").text))["$schema"];
  };
  EXPECT_EQ(schema_after("../addons/world.schema.json"), "world/../addons/world.schema.json");
  EXPECT_EQ(schema_after("https://example.com/world.schema.json"), "https://example.com/world.schema.json");
}

}  // namespace
}  // namespace underfoot::test
