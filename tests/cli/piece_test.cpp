#include <nlohmann/json.hpp>
#include <regex>

#include "formats/manifest_merge.hpp"
#include "formats/record_file.hpp"
#include "pipeline/install.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/pipeline/kit.hpp"

namespace underfoot::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

std::map<std::string, std::string> contents_of(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(native_path(folder)))
    files[text_of(entry.path().filename())] = read_file(text_of(entry.path()));
  return files;
}

/// Two of the example's rocks in `made`, one of which is already in `kit`.
class PieceVerbs : public testing::Test {
 protected:
  PieceVerbs() {
    restore();
    EXPECT_EQ(run_underfoot({"piece", "install", other, "--kit", kit}).status, 0);
  }

  void restore() const {
    fs::create_directories(folder.native("made"));
    for (const std::string id : {"boulder_small", "clinker_a"}) {
      for (const char* ending : {".glb", ".color.png", ".normal.png", ".orm.png", ".piece.json", ".record.json"}) {
        const std::string name = id + ending;
        folder.write("made/" + name, read_file(in_project("examples/world/kit/" + name)));
      }
    }
  }
  [[nodiscard]] Outcome install() const { return run_underfoot({"piece", "install", other, manifest, "--kit", kit}); }
  void expect_refusal(const std::string& expected) const {
    const auto before = contents_of(kit);
    const Outcome refused = install();
    EXPECT_EQ(refused.status, 1) << expected;
    EXPECT_THAT(refused.err, HasSubstr(expected));
    EXPECT_TRUE(contents_of(kit) == before);
  }
  void edit(const std::string& ending, const std::function<void(json&)>& change) const {
    json document = json::parse(folder.read("made/boulder_small" + ending));
    change(document);
    folder.write("made/boulder_small" + ending, document.dump(1));
  }

  ScratchFolder folder;
  std::string kit = folder / "kit";
  std::string manifest = folder / "made/boulder_small.piece.json";
  std::string other = folder / "made/clinker_a.piece.json";
};

TEST_F(PieceVerbs, InstallRefusesAMissingIncompleteFailedOrStaleRecord) {
  fs::remove(folder.native("made/boulder_small.record.json"));
  expect_refusal("boulder_small.record.json: the record is missing");
  folder.write("made/boulder_small.record.json", folder.read("made/clinker_a.record.json"));
  expect_refusal("the record is of the piece \"clinker_a\"");
  restore();
  edit(".record.json", [](json& record) { record["steps"].erase(record["steps"].size() - 1); });
  expect_refusal("sockets: the record lacks this step");
  restore();
  edit(".record.json", [](json& record) { record["steps"][4]["outcome"] = "failed"; });
  expect_refusal("bake: the step failed");
  restore();
  edit(".record.json", [](json& record) { record["sha256"].erase("boulder_small.orm.png"); });
  expect_refusal("boulder_small.orm.png: the record lacks this file");
  restore();
  edit(".record.json", [](json& record) { record["sha256"]["../kit/clinker_a.glb"] = "0"; });
  expect_refusal("clinker_a.glb: the file is recorded, and is missing");
  for (const std::string name : {"boulder_small.glb", "boulder_small.color.png", "boulder_small.normal.png"}) {
    restore();
    folder.write("made/" + name, folder.read("made/" + name) + "x");
    expect_refusal(name + ": the record was made for other bytes");
  }
  restore();
  EXPECT_EQ(install().status, 0);
  EXPECT_TRUE(contents_of(kit) == contents_of(folder / "made"));
}

TEST_F(PieceVerbs, AnyChangeOfValueIsStaleAndNoChangeOfSpelling) {
  const json values = json::parse(read_file(manifest)).flatten();
  const auto is_good = [&](const json& flat) {
    folder.write("made/boulder_small.piece.json", "\xef\xbb\xbf// mine\r\n" + flat.unflatten().dump(3));
    return review_piece(manifest, DiskReader(), {}).review.is_good();
  };
  json respelt = values;
  respelt["/slope_max_deg"] = 90;
  EXPECT_TRUE(is_good(respelt));
  for (const auto& item : values.items()) {
    json changed = values;
    json& value = changed[item.key()];
    value = value.is_number() ? json(std::nextafter(value.get<double>(), 1e9)) : json(value.dump());
    EXPECT_FALSE(is_good(changed)) << item.key();
  }
}

TEST(Record, KeepsItsDigestsInEveryRelease) {
  EXPECT_EQ(sha256_of("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(sha256_of_values(R"({"B": [1.0, -0.0, 0.1, "é"], "a": {"c": null}})"),
            sha256_of(R"({"a":{"c":null,},"b":[1,0,0.10000000000000001,"é",],},)"));
}

TEST_F(PieceVerbs, RecordsSurviveAGitCheckoutThatChangesLineEnds) {
  if (is_windows) GTEST_SKIP() << "it needs git";
  ASSERT_EQ(install().status, 0);
  const auto git = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"git", "-C", kit, "-c", "user.name=test", "-c", "user.email=test@example.invalid"});
    EXPECT_EQ(run(arguments).status, 0);
  };
  folder.write("kit/.gitattributes", "* text=auto\n");
  folder.write("kit/boulder_small.piece.json", std::regex_replace(read_file(manifest), std::regex("\n"), "\r\n"));
  ASSERT_EQ(run_underfoot({"piece", "record", folder / "kit/boulder_small.piece.json"}).status, 0);
  git({"init"});
  git({"add", "."});
  git({"commit", "-m", "Add a kit"});
  for (const std::string ends : {"lf", "crlf"}) {
    git({"clone", "-c", "core.autocrlf=false", "-c", "core.eol=" + ends, ".", folder / ends});
    EXPECT_EQ(folder.read(ends + "/boulder_small.piece.json").find('\r') != std::string::npos, ends == "crlf");
    EXPECT_EQ(run_underfoot({"piece", "check", folder / ends}).out, "2 pieces passed\n");
  }
}

TEST_F(PieceVerbs, RecordKeepsAnEditAndRunsTheChecks) {
  edit(".piece.json", [](json& piece) { piece["sink_m"] = 0.3; });
  const std::string edited = read_file(manifest);
  expect_refusal("boulder_small.piece.json: the record was made for other bytes");
  const Outcome recorded = run_underfoot({"piece", "record", manifest});
  EXPECT_EQ(recorded.status, 0);
  EXPECT_THAT(recorded.err, HasSubstr("neither a step"));
  EXPECT_EQ(install().status, 0);
  EXPECT_EQ(folder.read("kit/boulder_small.piece.json"), edited);
  EXPECT_THAT(folder.read("kit/boulder_small.record.json"), HasSubstr("\"bake\""));

  edit(".piece.json", [](json& piece) { piece["lods"][1]["node"] = "gone"; });
  EXPECT_EQ(run_underfoot({"piece", "record", manifest}).status, 1);
  expect_refusal("levels: the step failed");
  edit(".record.json", [](json& record) { record["steps"].back()["outcome"] = "passed"; });
  folder.write("kit/kit.rules.json", R"({"steps": []})");
  expect_refusal("levels: the step failed");
}

TEST_F(PieceVerbs, TheLibraryGivesTheRecordThatTheCommandWrites) {
  fs::remove(folder.native("made/boulder_small.record.json"));
  const ReviewedPiece piece = record_piece(manifest, DiskReader(), {});
  ASSERT_EQ(run_underfoot({"piece", "record", other, manifest}).status, 0);
  EXPECT_EQ(piece.files.at(0).bytes, folder.read("made/boulder_small.record.json"));
}

TEST_F(PieceVerbs, AStudioCanDemandItsOwnStepsAndBudgets) {
  folder.write("kit/kit.rules.json", R"({"steps": ["bake", "Licence"], "triangles": {"rock": [200, 70]}})");
  expect_refusal("Licence: the record lacks this step");
  ASSERT_EQ(run_underfoot({"piece", "record", manifest, other, "--passed", "licence=ours"}).status, 0);
  expect_refusal("triangles: the step failed: level 0 has 300 triangles, more than the 200");
  folder.write("kit/kit.rules.json", R"({"steps": ["licence"]})");
  EXPECT_EQ(install().status, 0);
  edit(".piece.json", [](json& piece) { piece["tip"] = false; });
  EXPECT_THAT(run_underfoot({"piece", "record", manifest}).err, HasSubstr("licence: the step was for other bytes"));
  expect_refusal("licence: the record lacks this step");
  EXPECT_EQ(run_underfoot({"piece", "record", manifest, "--passed", "solids"}).status, 2);
}

TEST_F(PieceVerbs, RecordLosesNoHistoryAndForgetsNoFailure) {
  ASSERT_EQ(run_underfoot({"piece", "record", manifest, "--failed", "licence"}).status, 1);
  const std::string record = folder.read("made/boulder_small.record.json");
  fs::remove(folder.native("made/boulder_small.orm.png"));
  EXPECT_EQ(run_underfoot({"piece", "record", manifest}).status, 1);
  EXPECT_EQ(folder.read("made/boulder_small.record.json"), record);
  folder.write("made/boulder_small.orm.png", folder.read("made/clinker_a.orm.png"));
  EXPECT_EQ(run_underfoot({"piece", "record", manifest}).status, 1);
  EXPECT_THAT(folder.read("made/boulder_small.record.json"), HasSubstr("\"bake\""));
  expect_refusal("licence: the step failed");
  folder.write("made/boulder_small.record.json", "<<<<<<< HEAD" + record);
  EXPECT_EQ(run_underfoot({"piece", "record", manifest}).status, 2);
  expect_refusal("mend the record");
}

TEST_F(PieceVerbs, InstallReplacesNoFileOfAnothers) {
  folder.write("kit/boulder_small.color.png", "mine");
  expect_refusal("boulder_small.color.png: no record holds this file");
  EXPECT_EQ(run_underfoot({"piece", "install", other, other, "--kit", kit}).status, 2);
}

TEST_F(PieceVerbs, AManifestMayBeTypedInAnyLetterCase) {
  const std::string typed = folder / "made/Boulder_Small.PIECE.json";
  EXPECT_EQ(run_underfoot({"piece", "record", typed}).status, 0);
  EXPECT_EQ(run_underfoot({"piece", "install", typed, "--kit", kit}).status, 0);
  EXPECT_TRUE(contents_of(kit) == contents_of(folder / "made"));
}

TEST_F(PieceVerbs, ASwayTextureMayBeNamedInAnyLetterCase) {
  folder.write("made/boulder_small.sway.png", png_of({2, 2}, 8));
  edit(".piece.json", [](json& piece) { piece["sway"]["texture"] = "Boulder_Small.Sway.PNG"; });
  EXPECT_EQ(run_underfoot({"piece", "record", manifest}).status, 0);
  EXPECT_EQ(install().status, 0);
  EXPECT_EQ(run_underfoot({"piece", "check", kit}).status, 0);
  EXPECT_EQ(folder.read("kit/Boulder_Small.Sway.PNG"), folder.read("made/boulder_small.sway.png"));
}

TEST_F(PieceVerbs, CheckListsEveryPieceAtFault) {
  ASSERT_EQ(install().status, 0);
  fs::remove(folder.native("kit/clinker_a.piece.json"));
  fs::remove(folder.native("kit/boulder_small.orm.png"));
  const Outcome checked = run_underfoot({"piece", "check", kit, "--json"});
  EXPECT_EQ(checked.status, 1);
  const json pieces = json::parse(checked.out)["pieces"];
  EXPECT_EQ(pieces.at(0)["faults"][0]["file"], path_in("", folder / "kit/boulder_small.orm.png"));
  EXPECT_EQ(path_in("", pieces.at(1)["faults"][0]["file"]), path_in("", folder / "kit/clinker_a.piece.json"));
  EXPECT_EQ(run_underfoot({"piece", "check", folder / ""}).status, 2);
}

TEST(KitCheck, ListsTheFolderNoMoreOftenForMorePieces) {
  struct Unrecorded final : FileReader {
    std::vector<std::string> names;
    mutable int listings = 0;
    [[nodiscard]] std::optional<std::string> read(const std::string& path) const override {
      return path.ends_with(".piece.json") ? std::optional<std::string>("{}") : std::nullopt;
    }
    [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& /*folder*/) const override {
      ++listings;
      return names;
    }
  };
  const auto listings_for = [](std::size_t pieces) {
    Unrecorded files;
    while (files.names.size() < pieces) files.names.push_back("p" + std::to_string(files.names.size()) + ".piece.json");
    Progress progress;
    EXPECT_EQ(check_kit("kit", files, {}, 2, progress).size(), pieces);
    return files.listings;
  };
  EXPECT_EQ(listings_for(40), listings_for(1));
}

TEST_F(PieceVerbs, NoIdReachesOutsideTheKitOrClashesInLetterCase) {
  edit(".piece.json", [](json& piece) { piece["id"] = "../boulder_small"; });
  EXPECT_EQ(run_underfoot({"piece", "record", manifest}).status, 2);
  expect_refusal("other bytes");
  restore();
  folder.write("kit/Boulder_Small.glb", "another's");
  expect_refusal("only in letter case");
}

TEST_F(PieceVerbs, MadeAndWrappedPiecesInstallWhateverTheirNames) {
  folder.write("é 100%+.rock.json", R"({"form": "clinker"})");
  ASSERT_EQ(run_underfoot({"piece", "make", folder / "é 100%+.rock.json", "-o", folder / "made"}).err, "");
  ASSERT_EQ(run_underfoot({"piece", "wrap", folder / "made/é 100%+.glb", "--class=rock", "--scale=4", "--id=big", "-o",
                           folder / "made"})
                .status,
            0);
  EXPECT_EQ(run_underfoot(
                {"piece", "install", folder / "made/é 100%+.piece.json", folder / "made/big.piece.json", "--kit", kit})
                .err,
            "");
  EXPECT_EQ(run_underfoot({"piece", "check", kit}).out, "3 pieces passed\n");
  folder.write("z.rock.json", R"({"form": "clinker", "sead": 1})");
  const Outcome refused = run_underfoot({"piece", "make", folder / "", "-o", folder / "none"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("z.rock.json: sead: unknown key"));
  EXPECT_FALSE(fs::exists(folder.native("none")));
}

TEST(RockKit, BuildsTheSameBytesAgainAndPassesKhronossValidator) {
  const ScratchFolder folder;
  const Outcome made = run_underfoot({"piece", "make", in_project("examples/rocks"), "-o", folder / "", "--threads=3"});
  ASSERT_EQ(std::tie(made.status, made.err), std::tuple(0, ""));
  for (const auto& [name, bytes] : contents_of(folder / "")) {
    EXPECT_TRUE(bytes == read_file(in_project("examples/world/kit/" + name))) << name;
    EXPECT_EQ(name.ends_with(".glb") ? gltf_errors(folder / name) : "", "") << name;
  }
  Warnings warnings;
  std::map<std::string, int> counts;
  const LoadedKit kit = load_kit(folder / "", DiskReader(), warnings).value_or(LoadedKit{});
  for (const Piece& piece : kit.pieces) {
    ++counts[piece.class_name + " " + std::to_string(piece.levels.size())];
    counts["granite"] += static_cast<int>(piece.family == "granite");
    counts["arches"] += static_cast<int>(piece.id.starts_with("arch") && piece.collision.size() == 3);
    counts["bare"] += static_cast<int>(piece.collision.empty());
    counts["slabs"] += static_cast<int>(piece.collision.size() == 1 && piece.collision[0].size.y == 0.23);
  }
  EXPECT_EQ(counts, (std::map<std::string, int>{{"rock 2", 8},
                                                {"clutter 1", 3},
                                                {"landform 3", 15},
                                                {"granite", 2},
                                                {"arches", 6},
                                                {"bare", 3},
                                                {"slabs", 1}}));
}

/// A piece `stone` that can be made again at any scale, by `piece make` or by `piece wrap`.
class MadeAgain : public testing::TestWithParam<bool> {
 protected:
  Outcome make(int scale) const {  // NOLINT(modernize-use-nodiscard)
    folder.write("stone.rock.json", json{{"form", "boulder"}, {"size_m", {scale, scale, scale}}}.dump());
    if (GetParam()) return run_underfoot({"piece", "make", folder / "stone.rock.json", "-o", folder / "made"});
    return run_underfoot({"piece", "wrap", in_project("examples/world/kit/clinker_a.glb"), "--class=rock", "--id=stone",
                          "--scale=" + std::to_string(scale), "-o", folder / "made"});
  }
  [[nodiscard]] json manifest() const { return json::parse(folder.read(name), nullptr, true, true); }

  ScratchFolder folder;
  std::string name = "made/stone.piece.json";
};
INSTANTIATE_TEST_SUITE_P(WrapAndMake, MadeAgain, testing::Bool());

TEST_P(MadeAgain, APieceGrowsAndKeepsWhatWasTypedIntoItsManifest) {
  ASSERT_EQ(make(1).status, 0);
  json edited = manifest();
  edited.update(json::parse(R"({"biomes": ["moor"], "slope_deg": [0, 12], "_loot": "flint"})"));
  folder.write(name, "\xef\xbb\xbf// by the ford\r\n" + edited.dump(4));
  for (const int scale : {2, 3}) {
    const double footprint_m = manifest()["footprint_m"];
    ASSERT_EQ(make(scale).status, 0);
    EXPECT_GT(manifest()["footprint_m"], 1.3 * footprint_m);
    for (const char* key : {"biomes", "slope_deg", "_loot"}) EXPECT_EQ(manifest()[key], edited[key]);
    EXPECT_THAT(folder.read(name), HasSubstr("// by the ford"));
  }
  EXPECT_EQ(run_underfoot({"piece", "install", folder / name, "--kit", folder / "kit"}).status, 0);
}

TEST_P(MadeAgain, AnEditOfWhatIsMeasuredIsKeptAndNamed) {
  ASSERT_EQ(make(1).status, 0);
  json edited = manifest();
  edited["footprint_m"] = 7;
  folder.write(name, edited.dump());
  EXPECT_THAT(make(2).err, HasSubstr("footprint_m: your value is kept"));
  EXPECT_EQ(manifest()["footprint_m"], 7);
}

TEST_P(MadeAgain, EditedLevelsFollowTheNewModelAndKeepTheirShadows) {
  ASSERT_EQ(make(1).status, 0);
  json edited = manifest();
  const json node = edited["lods"][1]["node"];
  edited["lods"][1].update({{"shadow", true}, {"node", "gone"}});
  folder.write(name, edited.dump());
  json record = json::parse(folder.read("made/stone.record.json"));
  record["generated"]["lods"] = "0123456789ab";
  folder.write("made/stone.record.json", record.dump());
  ASSERT_EQ(make(2).status, 0);
  EXPECT_EQ(manifest()["lods"][1]["node"], node);
  EXPECT_EQ(manifest()["lods"][1]["shadow"], true);
}

TEST(ManifestMerge, AKeyThatThePieceNoLongerHasGoesWhereverItStands) {
  const KeyHashes base = key_hashes_of(R"({"sway": 1})");
  for (const char* text : {R"({"sway": 1 /* , */, "_a": 2})", R"({"_a": 2, /* , */ "Sway": 1})"})
    EXPECT_EQ(json::parse(merge_manifest(base, text, "{}").text, nullptr, true, true), json({{"_a", 2}}));
}

TEST_P(MadeAgain, AChangedModelIsKeptAsACopyAndABrokenManifestStopsAll) {
  ASSERT_EQ(make(1).status, 0);
  ASSERT_EQ(make(2).status, 0);
  EXPECT_FALSE(fs::exists(folder.native("made/stone.glb.bak")));
  folder.write("made/stone.glb", "sculpted");
  EXPECT_THAT(make(1).err, HasSubstr("kept as stone.glb.bak"));
  EXPECT_EQ(folder.read("made/stone.glb.bak"), "sculpted");
  folder.write(name, R"({"biomes": ["moor")");
  const auto before = contents_of(folder / "made");
  EXPECT_EQ(make(2).status, 2);
  EXPECT_TRUE(contents_of(folder / "made") == before);
}

}  // namespace
}  // namespace underfoot::test
