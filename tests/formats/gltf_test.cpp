#include "formats/gltf.hpp"

#include <nlohmann/json.hpp>
#include <regex>

#include "formats/image.hpp"
#include "support/files.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A textured unit square, as a strip with one sparse corner, under a turned and moved parent.
json square() {
  return json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "extensionsUsed": ["KHR_texture_transform"],
    "nodes": [{"name": "outer", "children": [1], "translation": [10, 0, 0], "rotation": [0, 0.7071067811865476, 0, 0.7071067811865476]},
              {"name": "inner", "mesh": 0, "scale": [2, 1, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "mode": 5, "material": 0}]}],
    "materials": [{"name": "moss", "doubleSided": true, "pbrMetallicRoughness": {"baseColorTexture":
                   {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}}}],
    "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}], "images": [{"uri": "art/moss%20map.png"}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
                   "indices": {"bufferView": 1, "byteOffset": 11, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 48}}},
                  {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC2"},
                  {"bufferView": 1, "byteOffset": 8, "componentType": 5121, "count": 4, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 60}, {"buffer": 0, "byteOffset": 60, "byteLength": 12}],
    "buffers": [{"uri": "square.bin", "byteLength": 72}]})");
}

MemoryFiles neighbours() {
  const std::array<float, 15> positions{0, 0, 0, 0, 0, 1, 1, 0, 0, 9, 9, 9, 1, 0, 1};
  return {{"models/square.bin", std::string(reinterpret_cast<const char*>(positions.data()), 60) +
                                    std::string("\0\0\0\xff\xff\0\xff\xff\0\1\2\3", 12)},
          {"models/art/moss map.png", write_png(Grid<Color>{2, 2})}};
}

Model read_square(const std::string& bytes, const FileReader& files = neighbours()) {
  return whole_model("square", read_gltf(bytes, "models", files));
}

TEST(Gltf, ReadsMeshesWhereTheFileShowsThem) {
  const Mesh mesh = read_square("\xef\xbb\xbf// a note\r\n" + square().dump()).parts.at(0).mesh;
  EXPECT_EQ(mesh.triangle_count(), 2U);
  EXPECT_LT(glm::distance(bounds_of(mesh).min, Vec3(10, 0, -2)) + glm::distance(bounds_of(mesh).max, Vec3(11, 0, 0)),
            1e-6);
  EXPECT_THAT(mesh.normals, testing::Each(glm::vec3(0, 1, 0)));
  EXPECT_THAT(mesh.uvs, testing::Contains(glm::vec2(1, 1)));
}

TEST(Gltf, WritesAValidFileThatKeepsMaterialsAndSharesTextures) {
  const std::vector models{read_square(square().dump()), read_square(square().dump())};
  const Transform moved{rotation_deg({10, 20, 30}) * 2.0, {1, 2, 3}};
  const std::string glb = write_glb(models, std::vector<Instance>{{"a \"quoted\" name", 0, moved}, {"b", 1}, {"c", 1}});
  const ScratchFolder scratch;
  scratch.write("out.glb", glb);
  EXPECT_EQ(gltf_errors(scratch / "out.glb"), "");

  const json written = json::parse(glb.substr(20, glb.find("BIN") - 24));
  EXPECT_EQ(written["materials"], square()["materials"]);
  EXPECT_EQ(written["samplers"], square()["samplers"]);
  EXPECT_EQ(written["images"].size(), 1U);
  const std::vector<ModelNode> nodes = read_gltf(glb, "", MemoryFiles());
  EXPECT_EQ(nodes.at(0).model.name, "a \"quoted\" name");
  EXPECT_LT(glm::distance(nodes[0].model.parts.at(0).mesh.corner(1, 2), moved * models[0].parts[0].mesh.corner(1, 2)),
            1e-4);
}

TEST(Gltf, ReadsEverySpellingThatTheSpecificationAllows) {
  const std::string plain = write_glb(std::vector{read_square(square().dump())});
  const auto same = [&](const std::string& bytes, const MemoryFiles& files = neighbours()) {
    return write_glb(std::vector{read_square(bytes, files)}) == plain;
  };
  const auto with = [](const std::string& old, const std::string& text) {
    std::string changed = square().dump();
    return changed.replace(changed.find(old), old.size(), text);
  };
  EXPECT_TRUE(same(with(R"("count":4)", R"("count":0.4e1)")));
  EXPECT_TRUE(same(with(R"("scene":0)", R"("scene":9,"scene":0.0)")));
  EXPECT_TRUE(same(with(R"("2.0")", R"("2.7")")));
  EXPECT_TRUE(
      same(with(R"("byteLength":72)", R"("byteLength":72,"uri":"square.bin"},{"byteLength":9},{"byteLength":1)")));
  MemoryFiles files = neighbours();
  files.files["models/a+b.bin"] = files.files["models/square.bin"] + "and more than its byteLength";
  EXPECT_TRUE(same(with("square.bin", "a+b.bin"), files));

  std::string chunked = plain + std::string("\4\0\0\0NEW\0data", 12);
  const auto size = static_cast<std::uint32_t>(chunked.size());
  EXPECT_TRUE(same(chunked.replace(8, 4, reinterpret_cast<const char*>(&size), 4)));

  const std::string webp = with("art/moss%20map.png", "data:image/webp;base64,UklGRgAAAABXRUJQVlA4TA==");
  EXPECT_THAT(write_glb(std::vector{read_square(webp)}), HasSubstr("WEBPVP8L"));
  for (const char* version : {R"("1.0")", R"("3.0")", R"("2.1","minVersion":"2.1")"}) {
    EXPECT_THAT(error_of([&] { read_square(with(R"("2.0")", version)); }), HasSubstr("not glTF 2.0"));
  }
}

TEST(Gltf, AnAccessorWithoutAViewIsZeros) {
  json file = square();
  file["accessors"][1].erase("bufferView");
  EXPECT_THAT(read_square(file.dump()).parts.at(0).mesh.uvs,
              testing::AllOf(testing::SizeIs(6), testing::Each(glm::vec2(0))));
}

TEST(Gltf, MorphTargetsHaveTheirDefaultWeights) {
  json file = square();
  file["meshes"][0]["primitives"][0]["targets"] = {{{"POSITION", 0}}};
  file["meshes"][0]["weights"] = {0.5};
  EXPECT_NEAR(bounds_of(read_square(file.dump()).parts.at(0).mesh).max.x, 11.5, 1e-6);
  file["nodes"][1]["weights"] = {2};
  EXPECT_NEAR(bounds_of(read_square(file.dump()).parts.at(0).mesh).max.x, 13, 1e-6);
}

TEST(Gltf, AMaterialKeepsTheUvSetThatItUses) {
  json file = square();
  file["accessors"].push_back({{"componentType", 5126}, {"count", 4}, {"type", "VEC2"}});
  file["meshes"][0]["primitives"][0]["attributes"].update({{"TEXCOORD_0", 3}, {"TEXCOORD_1", 3}, {"TEXCOORD_2", 1}});
  file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = 2;
  const Model model = read_square(file.dump());
  EXPECT_THAT(model.parts.at(0).mesh.uvs, testing::Contains(glm::vec2(1, 1)));
  const ScratchFolder scratch;
  scratch.write("out.glb", write_glb(std::vector{model}));
  EXPECT_EQ(gltf_errors(scratch / "out.glb"), "");
}

TEST(Gltf, TheValidatorCanFail) {
  if (is_windows) GTEST_SKIP() << "the validator runs only on Linux";
  const ScratchFolder scratch;
  std::string glb = write_glb(std::vector{read_square(square().dump())});
  scratch.write("bad.glb", glb.replace(glb.find("\"mesh\":0"), 8, "\"mesh\":7"));
  EXPECT_THAT(gltf_errors(scratch / "bad.glb"), HasSubstr("UNRESOLVED_REFERENCE"));
}

TEST(Gltf, NamesWhatIsMissingOrUnsupported) {
  for (const std::string name : {"square.bin", "art/moss map.png"}) {
    MemoryFiles files = neighbours();
    files.files["models/" + name].resize(40);
    EXPECT_THAT(error_of([&] { read_square(square().dump(), files); }), HasSubstr("cut off"));
    files.files.erase("models/" + name);
    EXPECT_THAT(error_of([&] { read_square(square().dump(), files); }), HasSubstr("needs \"" + name));
  }
  json packed = square();
  packed["extensionsRequired"] = {"EXT_splats"};
  EXPECT_THAT(error_of([&] { read_square(packed.dump()); }), HasSubstr("EXT_splats is not supported"));
}

TEST(Gltf, AnyOneWrongOrMissingValueIsAnErrorOrHarmless) {
  const json flat = square().flatten();
  int refused = 0;
  for (const auto& item : flat.items()) {
    const json::json_pointer at(item.key());
    for (const json& wrong :
         {json(), json(-2), json(0), json(1), json(7), json(1 << 30), json(1e300), json("x"), json::array()}) {
      json damaged = square();
      damaged[at] = wrong;
      if (wrong.is_null()) damaged = damaged.patch({{{"op", "remove"}, {"path", item.key()}}});
      refused += error_of([&] { write_glb(std::vector{read_square(damaged.dump())}); }) == "no error" ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 150);
}

TEST(Gltf, CutOffAnywhereIsRefused) {
  const std::string glb = write_glb(std::vector{read_square(square().dump())});
  for (std::size_t size = 0; size < glb.size(); ++size) {
    ASSERT_NE(error_of([&] { read_square(glb.substr(0, size)); }), "no error") << size;
  }
}

TEST(Gltf, AHiddenNodeIsLeftOutWithAllUnderIt) {
  json file = square();
  file["extensionsRequired"] = {"KHR_node_visibility"};
  file["nodes"].push_back({{"mesh", 0}});
  file["scenes"][0]["nodes"].push_back(2);
  for (const int node : {0, 1}) {
    for (const bool is_visible : {false, true}) {
      file["nodes"][node]["extensions"]["KHR_node_visibility"]["visible"] = is_visible;
      EXPECT_EQ(triangle_count(read_square(file.dump())), is_visible ? 4U : 2U);
    }
  }
}

// Draco's transcoder and gltfpack made these from `wave`.
TEST(Gltf, CompressedMeshesAreThoseThatWentIn) {
  const auto mesh_in = [](const std::string& name) {
    return read_square(read_file(in_project("tests/fuzz/corpus/gltf/" + name))).parts.at(0).mesh;
  };
  const Mesh plain = mesh_in("wave");
  for (const char* name : {"wave_draco", "wave_meshopt", "wave_meshopt_floats"}) {
    const Mesh mesh = mesh_in(name);
    ASSERT_EQ(mesh.triangle_count(), plain.triangle_count()) << name;
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle)
      EXPECT_GT(mesh.face_normal(triangle).y, 0.2) << name;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      const auto away = [&](const glm::vec3& point) { return glm::distance(point, mesh.positions[vertex]); };
      const auto nearest = std::ranges::min_element(plain.positions, {}, away);
      EXPECT_LT(away(*nearest), 0.002) << name;
      EXPECT_LT(glm::distance(plain.normals[nearest - plain.positions.begin()], mesh.normals[vertex]), 0.02) << name;
    }
  }
}

TEST(Gltf, NoNameIsAnOrderToGodotsImporter) {
  for (const std::string name : {"water_wheel", "old-col", "gate$noimp", "Cart_Vehicle2", "rock-convcolonly"}) {
    const std::string glb = write_glb(std::vector{Model{name, read_square(square().dump()).parts}});
    const json written = json::parse(glb.substr(20, glb.find("BIN") - 24));
    for (const char* list : {"nodes", "meshes"}) {
      const std::string own = written[list][0]["name"];
      EXPECT_TRUE(own.starts_with(name.substr(0, 3)));
      EXPECT_FALSE(
          std::regex_search(own, std::regex(R"(\$|[-_](wheel|col|vehicle|convcolonly)[\d_]*$)", std::regex::icase)))
          << own;
    }
  }
}

}  // namespace
}  // namespace underfoot::test
