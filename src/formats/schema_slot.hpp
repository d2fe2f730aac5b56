// A JSON Schema is found by running the format's own reader on probes in place of a file. A probe answers as if it held
// whatever is asked for, and notes what that was. So a schema has the reader's own keys, types and words. Limits on
// numbers, and values that a reader takes apart itself, are the reader's alone.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <set>

#include "formats/json.hpp"

namespace underfoot {

enum class JsonType : std::uint8_t { boolean, integer, number, text, color, vec2, vec3, range, numbers, list, object };

/// A place in a format where a value may stand, with all that the reader has asked of it.
class SchemaSlot {
 public:
  /// What a probe says that it is, if a reader asks before it reads.
  enum class Guise : std::uint8_t { other, number, text, object };
  /// The keys of an object for one word of its `chooser`, or for none.
  struct Variant {
    std::vector<const SchemaSlot*> keys;
    /// Those that every whole reading required or, if the samples let none get to its end, that any did.
    std::set<const SchemaSlot*> required;
    bool was_read_whole = false;
  };

  /// Runs `read` until it has taken every branch that one value, with its object's kind, decides.
  void explore(const std::function<void(const JsonValue&)>& read);

  [[nodiscard]] bool is(Guise guise) const { return choice().guise == guise; }
  /// A value of that type, which most limits allow.
  const Json& sample(JsonType type);
  std::size_t word(std::vector<std::string> choices);
  /// These give null if this run leaves the value out.
  SchemaSlot* probe_item();
  SchemaSlot* probe_member();
  SchemaSlot* probe_key(const std::string& key, std::string_view meaning, bool is_required);
  /// Of the key that was asked for last.
  void note_default(const JsonDefault& value);
  /// The reader has asked for all the keys that it is going to.
  void end_reading(bool refuses_others);

  std::string name;
  std::string help;
  SchemaSlot* parent = nullptr;
  std::set<JsonType> types;
  std::vector<std::string> words;
  /// For `JsonType::numbers`: how many.
  Range count;
  /// By the variant of the parent.
  std::map<std::string, JsonDefault> defaults;
  /// A list's items, or the members of an object whose keys are the user's own.
  SchemaSlot* item = nullptr;
  SchemaSlot* member = nullptr;
  /// The outer slot that has the same help, which is how a reader that calls itself is told.
  const SchemaSlot* repeats = nullptr;
  /// The key that says which other keys the object has: its first that is called `kind`, `shape` or `form`.
  const SchemaSlot* chooser = nullptr;
  std::map<std::string, Variant> variants;
  bool is_closed = false;
  /// Keys with the same name and another meaning are different slots.
  std::list<SchemaSlot> children;

 private:
  struct Choice {
    Guise guise = Guise::other;
    std::size_t word = 0;
  };
  /// The values that one run has, beside those that are required.
  using Run = std::map<const SchemaSlot*, Choice>;
  struct Reading {
    std::vector<SchemaSlot*> keys;
    std::set<const SchemaSlot*> required;
    std::string variant;
    bool is_whole = false;
  };

  [[nodiscard]] std::deque<Run>& runs() const { return parent != nullptr ? parent->runs() : runs_; }
  [[nodiscard]] Choice choice() const;
  void plan(const Choice& other);
  SchemaSlot& add_child(std::string key, std::string_view meaning);
  /// Plans a run for each guise, the first time in each variant. Gives null if this run leaves it out.
  SchemaSlot* probe(const std::string& variant, bool is_required);
  void end_run(bool has_passed);

  /// Only the root has these. The first is under way.
  mutable std::deque<Run> runs_;
  std::set<std::string> planned_;
  Reading reading_;
};

}  // namespace underfoot
