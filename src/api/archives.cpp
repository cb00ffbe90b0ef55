#include "api/archives.h"

#include "api/data.h"

namespace orogen {

Value list_archive(const Path& archive) {
  Value members = Value::array();
  for (const ArchiveEntry& entry : open_archive(archive)->list({}))
    members.push(Value::object({{"name", entry.name}, {"size", entry.size}}));
  return Value::object({{"archive", archive.string()}, {"members", std::move(members)}});
}

Value find_in_data(std::string_view path, const OpenOptions& options, Report& report) {
  const Vfs data = mount_data(options, report);
  const GamePath member(path);
  std::vector<std::string> holders;
  for (const ArchiveRef& archive : data.archives()) {
    if (archive->contains(member)) holders.push_back(archive->name());
  }
  if (holders.empty()) {
    fail(ErrorCode::not_found, "{} is in none of the {} archives of the game data{}", member.text(),
         data.archives().size(), options.data.empty() ? "; name some with --data" : "");
  }
  return Value::object(
      {{"path", member.text()}, {"winner", holders[0]}, {"losers", Value::array_of(std::span(holders).subspan(1))}});
}

}  // namespace orogen
