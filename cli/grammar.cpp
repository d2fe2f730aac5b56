// The command line's grammar. CLI11 is slow to compile, so the verbs themselves do not see it.
#include "grammar.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "formats/output.hpp"
#include "underfoot/base/error.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

constexpr int unmet = 1;
constexpr int bad_input = 2;

/// The numbers of a flag whose value has the `form` of X,Y,Z or the like.
std::vector<double> parse_numbers(const std::string& flag, const std::string& text, const std::string& count,
                                  const std::string& form) {
  std::vector<double> numbers;
  for (const std::string& part : CLI::detail::split(text, ',')) {
    if (!CLI::detail::lexical_cast(CLI::detail::trim_copy(part), numbers.emplace_back())) numbers.back() = not_a_number;
  }
  if (numbers.size() != CLI::detail::split(form, ',').size() ||
      std::ranges::any_of(numbers, [](double number) { return std::isnan(number); })) {
    throw Error(flag, "\"" + text + "\" is not " + count + " numbers", "write " + flag + "=" + form);
  }
  return numbers;
}

Rect parse_region(const std::string& text) {
  const std::vector<double> numbers = parse_numbers("--region", text, "four", "X0,Z0,X1,Z1");
  const Rect region{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
  require_in_world("--region", region.min);
  require_in_world("--region", region.max);
  if (region.min.x > region.max.x || region.min.y > region.max.y) {
    throw Error("--region", "the region is reversed", "write the low corner first: X0,Z0,X1,Z1");
  }
  return region;
}

void add_region(CLI::App& verb, std::optional<Rect>& region) {
  verb.add_option_function<std::string>(
          "--region", [&region](const std::string& text) { region = parse_region(text); },
          "In metres. Default: the whole ground, or 512 m of flat ground")
      ->type_name("X0,Z0,X1,Z1");
}

/// The options that a verb's arguments are read into. They live as long as the verb, which runs on them.
template <typename Options>
Options& options_of(CLI::App& verb, const CommonOptions& common, void (*run)(const Options&, const CommonOptions&)) {
  const auto options = std::make_shared<Options>();
  verb.callback([options, &common, run] { run(*options, common); });
  return *options;
}

void add_common(CLI::App& verb, CommonOptions& common) {
  verb.add_option("--threads", common.threads, "How many threads to use. Default: 0, one per core")
      ->check(CLI::Range(0, 256));
  verb.add_flag("--json", common.json, "Print one JSON document");
}

CLI::App& add_verb(CLI::App& parent, const std::string& name, const std::string& summary, CommonOptions& common) {
  CLI::App& verb = *parent.add_subcommand(name, summary);
  add_common(verb, common);
  return verb;
}

void add_build(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "build", "Build a world into world.glb, map.png and report.json", common);
  BuildOptions& options = options_of(verb, common, run_build);
  verb.add_option("WORLD", options.world, "A world file")->required();
  verb.add_option("-o,--output", options.output, "The folder to write to")->required();
  add_region(verb, options.region);
}

void add_scatter(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "scatter", "Print a JSON line for each placement in a region", common);
  ScatterOptions& options = options_of(verb, common, run_scatter);
  verb.add_option("WORLD", options.world, "A world file")->required();
  add_region(verb, options.region);
  verb.add_option("--surface", options.surface,
                  "An island's name, for its pieces in its own space. Default: the ground");
  verb.add_flag("--sockets", options.sockets, "Add each placement's sockets");
  verb.add_flag("--count", options.count, "Print only how many there are");
}

void add_island(CLI::App& app, CommonOptions& common) {
  CLI::App& verb =
      add_verb(app, "island", "Turn a whitebox into an island with levels of detail and collision", common);
  IslandOptions& options = options_of(verb, common, run_island);
  verb.add_option("WHITEBOX", options.whitebox, "A whitebox file")->required();
  verb.add_option("-o,--output", options.output, "The .glb file to write")->required();
  verb.add_flag("--preview", options.preview, "Make only the bare mesh, which is far quicker");
}

void add_terrain(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "terrain", "Write a world's ground as height.exr, water.exr and map.png", common);
  TerrainOptions& options = options_of(verb, common, run_terrain);
  verb.add_option("WORLD", options.world, "A world file")->required();
  verb.add_option("-o,--output", options.output, "The folder to write to")->required();
}

/// A flag that may be given again. `take` gets each point that its values hold.
void add_points(CLI::App& verb, const std::string& flag, const std::string& form, const std::string& help,
                const std::function<void(const std::vector<Vec3>&)>& take) {
  const auto read = [=](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      const std::vector<double> numbers = parse_numbers(flag, text, form == "X,Y,Z" ? "three" : "six", form);
      for (const double number : numbers) require_within(flag, number, {-world_limit_m, world_limit_m});
      std::vector<Vec3> points;
      for (std::size_t at = 0; at < numbers.size(); at += 3)
        points.emplace_back(numbers[at], numbers[at + 1], numbers[at + 2]);
      take(points);
    }
  };
  verb.add_option_function<std::vector<std::string>>(flag, read, help)->type_name(form)->allow_extra_args(false);
}

void add_voxel(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "voxel", "Edit, ask about and convert voxels", common);
  VoxelOptions& options = options_of(verb, common, run_voxel);
  verb.add_option("FILE", options.file, "A voxel file, or saved chunks")->required();
  verb.add_option("--materials", options.materials, "The material database for saved chunks");
  verb.add_option("--set", options.edits, R"(Set a voxel or fill a box: {"at": [0, 0, 0], "material": "stone"})")
      ->type_name("JSON")
      ->allow_extra_args(false);
  add_points(verb, "--get", "X,Y,Z", "Print the voxel there",
             [&options](const std::vector<Vec3>& points) { options.gets.push_back(points[0]); });
  add_points(verb, "--ray", "X0,Y0,Z0,X1,Y1,Z1", "Print the first solid between two points",
             [&options](const std::vector<Vec3>& points) { options.rays.emplace_back(points[0], points[1]); });
  verb.add_option("-o,--output", options.outputs, "A .glb or .voxels file to write. May be given again")
      ->allow_extra_args(false);
}

void add_piece_wrap(CLI::App& piece, CommonOptions& common) {
  CLI::App& verb = add_verb(piece, "wrap", "Make a piece from any glTF model", common);
  WrapOptions& options = options_of(verb, common, run_piece_wrap);
  verb.add_option("MODEL", options.model, "A .glb or .gltf file")->required();
  verb.add_option("--class", options.class_name, "rock, tree, landform, clutter, plant, or one of your own")
      ->required();
  verb.add_option("--id", options.id, "The piece's name. Default: the file's");
  verb.add_option("--scale", options.scale, "Multiplies the model's size");
  verb.add_option_function<std::string>(
      "--fit",
      [&options](const std::string& word) {
        options.fit = static_cast<Fit>(Names("fit", {"none", "hulls", "trunk"}).index_of(word, "--fit"));
      },
      "The solids to fit: none, hulls or trunk. Default: by class");
  verb.add_flag("--impostor", options.has_impostor, "Add a last LOD of two triangles, baked from all sides");
  verb.add_option("-o,--output", options.kit, "The kit's folder")->required();
}

void add_piece(CLI::App& app, CommonOptions& common) {
  CLI::App& piece = *app.add_subcommand("piece", "Make, check and install pieces")->require_subcommand(1);
  add_piece_wrap(piece, common);
  const std::string rules_help = "The steps and budgets to demand. Default: the kit's kit.rules.json, if it has one";

  CLI::App& make = add_verb(piece, "make", "Make rocks and trees from recipes", common);
  MakeOptions& making = options_of(make, common, run_piece_make);
  make.add_option("RECIPES", making.recipes, "Recipes, or folders of them")->required();
  make.add_option("-o,--output", making.output, "The folder to write to")->required();

  CLI::App& install = add_verb(piece, "install", "Copy pieces into a kit, if their records hold", common);
  InstallOptions& installing = options_of(install, common, run_piece_install);
  install.add_option("MANIFEST", installing.manifests, "<id>.piece.json files")->required();
  install.add_option("--kit", installing.kit, "The kit's folder")->required();
  install.add_option("--rules", installing.rules, rules_help);

  CLI::App& check = add_verb(piece, "check", "Check every piece of a kit against its record", common);
  CheckOptions& checking = options_of(check, common, run_piece_check);
  check.add_option("KIT", checking.kit, "The kit's folder")->required();
  check.add_option("--rules", checking.rules, rules_help);

  CLI::App& record = add_verb(piece, "record", "Check and record pieces again, after an edit", common);
  RecordOptions& recording = options_of(record, common, run_piece_record);
  record.add_option("MANIFEST", recording.manifests, "<id>.piece.json files")->required();
  record.add_option("--rules", recording.rules, rules_help);
  for (const auto& [word, steps] : {std::pair{"passed", &recording.passed}, std::pair{"failed", &recording.failed}}) {
    record.add_option(std::string("--") + word, *steps, std::string("A step of your own that has just ") + word)
        ->type_name("NAME[=RESULT]")
        ->allow_extra_args(false);
  }
}

void add_map_input(CLI::App& verb, MapInput& input, const std::string& what) {
  verb.add_option("INPUT", input.file, what)->required();
  verb.add_option("--rules", input.rules, "A JSON file that says what is solid and what moves, and names agents");
  verb.add_option("--units-per-m", input.units_per_m, "The map's units in a metre. Default: 32");
}

void add_nav_input(CLI::App& verb, NavInput& input,
                   const std::string& what = "A world file, a .map, or saved navigation") {
  add_map_input(verb, input.map, what);
  AgentOptions& agent = input.agent;
  verb.add_option("--agent", agent.name, "An agent that the world, the rules or the saved navigation name");
  verb.add_option("--radius", agent.radius,
                  "The agent's radius. Sizes are in a map's units or a world's metres. Default: 16, or 0.4");
  verb.add_option("--height", agent.height, "The agent's height. Default: 56, or 1.8");
  verb.add_option("--step", agent.step, "The tallest step. Default: 18, or 0.5");
  verb.add_option("--slope", agent.slope, "The steepest floor, in degrees. Default: 45");
  verb.add_option("--drop", agent.drop, "The longest fall that a path takes. Default: 0");
  verb.add_option("--jump-height", agent.jump_height, "How high it jumps. Default: 0, or the player's in an audit");
  verb.add_option("--jump-distance", agent.jump_distance,
                  "How far it jumps, from edge to edge. Default: 0, or the player's in an audit");
  verb.add_option("--ledge", agent.ledge, "How far to keep from the edge of a fall. Default: 0");
  verb.add_option("--png", input.picture, "A picture to write");
  add_region(verb, input.region);
}

CLI::Option* add_point(CLI::App& verb, const std::string& flag, Vec3& point) {
  const auto read = [flag, &point](const std::string& text) {
    const std::vector<double> numbers = parse_numbers(flag, text, "three", "X,Y,Z");
    for (const double number : numbers) require_within(flag, number, {-world_limit_m, world_limit_m});
    point = {numbers[0], numbers[1], numbers[2]};
  };
  return verb.add_option_function<std::string>(flag, read, "On or over the ground, as the map's editor shows it")
      ->type_name("X,Y,Z");
}

void add_map(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "map", "Turn a brush map into glTF with collision", common);
  MapOptions& options = options_of(verb, common, run_map);
  add_map_input(verb, options.input, "A .map");
  verb.add_option("--textures", options.textures, "The folder of the textures' PNG or JPEG files");
  verb.add_option("-o,--output", options.output, "The .glb file to write")->required();
}

void add_nav(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "nav", "Build a navmesh", common);
  NavOptions& options = options_of(verb, common, run_nav);
  add_nav_input(verb, options.input);
  verb.add_option("-o,--output", options.output, "The file to save the navigation in");
}

void add_path(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "path", "Find the shortest path between two points", common);
  PathOptions& options = options_of(verb, common, run_path);
  add_nav_input(verb, options.input);
  CLI::Option* from = add_point(verb, "--from", options.from);
  CLI::Option* to = add_point(verb, "--to", options.to);
  const CLI::Option* queries =
      verb.add_option("--queries", options.queries, "In place of --from and --to, a file with six numbers on each line")
          ->excludes(from, to, verb.get_option("--png"));
  verb.parse_complete_callback([=] {
    for (const CLI::Option* end : {from, to}) {
      if (end->empty() && queries->empty()) throw CLI::RequiredError(end->get_name());
    }
  });
  verb.add_option("--shut", options.shut, "A door that is shut. May be given again")->allow_extra_args(false);
}

void add_audit(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "audit", "Walk a level, and find what will not play as intended", common);
  AuditOptions& options = options_of(verb, common, run_audit);
  add_nav_input(verb, options.input, "A world file or a .map");
  CLI::Option* all = verb.add_flag("--all-agents", options.all_agents, "Walk it with every agent that is named");
  verb.add_option("--compare", options.compare, "A second agent: a name, or changes such as step=0.5,radius=1")
      ->excludes(all);
  for (const char* flag :
       {"--agent", "--radius", "--height", "--step", "--slope", "--drop", "--jump-height", "--jump-distance"})
    all->excludes(flag);
  add_points(verb, "--from", "X,Y,Z", "The start. Default: the player's",
             [&options](const std::vector<Vec3>& points) { options.from = points[0]; });
  add_points(verb, "--point", "X,Y,Z", "A point that must be reached. May be given again",
             [&options](const std::vector<Vec3>& points) { options.points.push_back(points[0]); });
  add_points(verb, "--goal", "X,Y,Z", "A point that must be reached, and needs no way back. May be given again",
             [&options](const std::vector<Vec3>& points) { options.goals.push_back(points[0]); });
  verb.add_option("--kill-height", options.kill_height, "An agent that gets below this dies and starts again");
  verb.add_option("--shut", options.shut, "A door that is shut. May be given again")->allow_extra_args(false);
  verb.add_option("--tolerance", options.tolerance, "How many metres a piece's collision and mesh may differ by");
  verb.add_option("--accept", options.accepted, "A file of findings that are meant, as --json prints them");
  verb.add_option("--html", options.page, "A report with pictures to write, as one file");
  verb.add_option("--junit", options.junit, "A JUnit XML file to write");
}

void add_schema(CLI::App& app, CommonOptions& common) {
  CLI::App& verb = add_verb(app, "schema", "Write a JSON Schema for each kind of file", common);
  verb.add_option("-o,--output", options_of(verb, common, run_schema).output, "The folder to write to")->required();
}

int refuse(const Fault& fault, bool json) {
  std::cerr << "error: " << fault.text() << '\n';
  if (json) std::cout << write_error(fault);
  return bad_input;
}

}  // namespace

int run(int argc, const char* const* argv) {
  CommonOptions common;
  CLI::App app("Builds game worlds in which what you see, collide with and can walk on agree.", "underfoot");
  app.set_version_flag("--version", "underfoot " UNDERFOOT_VERSION);
  app.require_subcommand(0, 1);
  // A path may begin with a slash on Windows too.
  app.allow_windows_style_options(false);
  add_common(app, common);
  add_build(app, common);
  add_scatter(app, common);
  add_island(app, common);
  add_terrain(app, common);
  add_voxel(app, common);
  add_map(app, common);
  add_nav(app, common);
  add_path(app, common);
  add_audit(app, common);
  add_piece(app, common);
  add_schema(app, common);
  // A fault can stop the parser before it has come to the flag.
  const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  try {
    app.parse(argc, argv);
    if (!app.get_subcommands().empty()) return 0;
    std::cerr << app.help();
    return refuse({.problem = "no verb is given", .remedy = "choose one of the subcommands"}, json);
  } catch (const CLI::Success& success) {
    return app.exit(success);
  } catch (const CLI::ParseError& error) {
    return refuse({.problem = error.what(), .remedy = "see --help"}, json);
  } catch (const Error& error) {
    return refuse(error.fault(), json);
  } catch (const Unmet& answer) {
    std::cerr << answer.what() << '\n';
    return unmet;
  } catch (const std::bad_alloc&) {
    return refuse({.problem = "out of memory", .remedy = "use smaller input or a smaller region"}, json);
  } catch (const std::exception& error) {
    return refuse({.problem = error.what()}, json);
  }
}

}  // namespace underfoot::cli
