#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "formats/json.hpp"
#include "formats/world_file.hpp"

namespace underfoot {
namespace {

constexpr std::size_t depth_limit = 64;
constexpr std::size_t key_limit = 10'000;

/// Reads the text once without building anything, for the faults that the parser would let pass or not survive.
class Checker final : public Json::json_sax_t {
 public:
  Checker(std::string_view text, bool keys_may_repeat) : text_(text), keys_may_repeat_(keys_may_repeat) {}

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(number_integer_t /*value*/) override { return value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
  bool string(string_t& /*value*/) override { return value(); }
  bool binary(binary_t& /*value*/) override { return value(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    open_.back().key = name;
    require_at_most("", static_cast<double>(open_.back().keys.size() + 1), key_limit, "keys in one object");
    if (!open_.back().keys.insert(name).second && !keys_may_repeat_)
      throw Error(place(), "the key is given twice", "keep one");
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    // The library's message reads "[code] ... - problem; last read: 'bytes'", and the bytes may be anything.
    std::string problem = error.what();
    problem = problem.substr(0, problem.find("; last read"));
    const std::size_t dash = problem.find(" - ");
    problem = problem.substr(dash == std::string::npos ? problem.find("] ") + 2 : dash + 3, 120);
    throw Error(fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, column), problem,
                problem.find("backslash") != std::string::npos
                    ? "write / in a path, or \\\\ for a backslash"
                    : "write JSON, saved as UTF-8, with straight double quotes and no comma before a closing bracket");
  }

 private:
  struct Container {
    std::set<std::string> keys;
    std::string key;
    std::size_t values = 0;
  };

  bool value() {
    if (!open_.empty()) ++open_.back().values;
    return true;
  }

  bool open() {
    require_at_most("", static_cast<double>(open_.size() + 1), depth_limit, "levels of nesting", "nest less deeply");
    value();
    open_.emplace_back();
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  [[nodiscard]] std::string place() const {
    std::string path;
    for (const Container& container : open_) {
      if (container.keys.empty()) {
        path = indexed(path, container.values - 1);
      } else {
        path += (path.empty() ? "" : ".") + container.key;
      }
    }
    return path;
  }

  std::string_view text_;
  bool keys_may_repeat_;
  std::vector<Container> open_;
};

Json parse(std::string_view text, bool keys_may_repeat) {
  require_at_most("", static_cast<double>(text.size()), json_limit_bytes, "bytes of JSON", "use a smaller file");
  constexpr bool ignore_comments = true;
  Checker checker(text, keys_may_repeat);
  Json::sax_parse(text, &checker, Json::input_format_t::json, true, ignore_comments);
  return Json::parse(text, nullptr, true, ignore_comments);
}

}  // namespace

std::shared_ptr<const Json> parse_json(std::string_view text) {
  return std::make_shared<const Json>(parse(text, false));
}

Json parse_gltf_json(std::string_view text) { return parse(text, true); }

}  // namespace underfoot
