#include "formats/schema_files.hpp"
#include "terminal.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "verbs.hpp"

namespace underfoot::cli {

void run_schema(const SchemaOptions& options, const CommonOptions& common) {
  std::vector<OutputFile> files;
  for (auto& [name, text] : schema_files()) files.push_back({name, std::move(text)});
  write_files(options.output, files);
  const std::string count = std::to_string(files.size());
  print(common.json ? "{\"schemas\": " + count + "}\n" : "wrote " + count + " schemas in " + options.output + "\n");
}

}  // namespace underfoot::cli
