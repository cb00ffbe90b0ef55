// Writing MPQ archives through StormLib, which works on an unnamed copy until that is complete.
#include <algorithm>
#include <fstream>

#include "core/output.h"
#include "vfs/mpq.h"
#include "vfs/mpq_tables.h"
#include "vfs/storm.h"

namespace orogen {
namespace {

std::string mpq_name(std::string name) {
  std::ranges::replace(name, '/', '\\');
  return name;
}

DWORD mpq_figure(HANDLE archive, SFileInfoClass what) {
  DWORD value = 0;
  SFileGetFileInfo(archive, what, &value, sizeof value, nullptr);
  return value;
}

[[noreturn]] void fail_mpq_write(const Path& out) {
  fail(ErrorCode::io, "{}: cannot write: {}", out.string(), storm::last_error());
}

[[noreturn]] void fail_protected(const Path& base) {
  fail(ErrorCode::protected_map, "{}: the archive is protected: its tables were damaged so that it cannot be rewritten",
       base.string());
}

// StormLib trusts the tables and the bookkeeping members, so our own reader tries them first.
void check_rewritable(const Path& base) {
  if (!mpq::Tables(ByteSource(base)).are_whole()) fail_protected(base);
  const ArchiveRef archive = open_mpq(base);
  try {
    for (const char* name : {"(listfile)", "(attributes)"}) (void)archive->read(name);
  } catch (const Error&) {
    fail_protected(base);
  }
}

void copy_mpq(const Path& from, OutputFile& to) {
  read_file_head(from, 1);  // For the usual message about a file that is missing or unreadable.
  std::ifstream source(from, std::ios::binary);
  std::string buffer(size_t{1} << 20, '\0');
  do {
    source.read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
    to.write(as_bytes(buffer).first(source.gcount()));
  } while (source);
  if (source.bad()) fail(ErrorCode::io, "{}: cannot read", from.string());
}

storm::ArchiveHandle create_mpq(const std::string& path, const Path& out, size_t members) {
  SFILE_CREATE_MPQ options{};
  options.cbSize = sizeof options;
  options.dwMpqVersion = MPQ_FORMAT_VERSION_1;
  options.dwFileFlags1 = MPQ_FILE_DEFAULT_INTERNAL;
  options.dwSectorSize = 4096;
  options.dwMaxFileCount = static_cast<DWORD>(members * 4 / 3 + 16);
  HANDLE archive = nullptr;
  if (!SFileCreateArchive2(path.c_str(), &options, &archive)) fail_mpq_write(out);
  return storm::ArchiveHandle(archive);
}

void remove_from_mpq(HANDLE archive, const std::string& member) {
  const std::string name = mpq_name(member);
  // StormLib aborts when it replaces a member whose name it has not met; opening the member tells it.
  const bool present = storm::open_member(archive, name) != nullptr;
  if (present) SFileRemoveFile(archive, name.c_str(), 0);
}

// Removes the members that are about to be replaced, so that saving again reuses their space, and grows the tables.
void make_room_in_mpq(HANDLE archive, const Path& base, std::span<const NewMember> members) {
  for (const NewMember& member : members) remove_from_mpq(archive, member.name);
  constexpr size_t internal_members = 3;
  const size_t needed = mpq_figure(archive, SFileMpqNumberOfFiles) + members.size();
  if (needed + internal_members <= SFileGetMaxFileCount(archive)) return;
  const bool grown = SFileSetMaxFileCount(archive, static_cast<DWORD>(needed * 2));
  if (!grown && needed > SFileGetMaxFileCount(archive)) {
    fail(ErrorCode::unsupported, "{}: its table of members is full, and cannot grow while some have unknown names",
         base.string());
  }
}

void add_to_mpq(HANDLE archive, const Path& out, const NewMember& member) {
  const std::string name = mpq_name(member.name);
  if (member.bytes.size() > max_member_size) {
    fail(ErrorCode::limit, "{}: {} is past the limit of 1 GiB for an archive member", out.string(), member.name);
  }
  if (name.empty() || name.size() >= 260) {
    fail(ErrorCode::bad_argument, "{}: the name '{}' must have 1 to 259 bytes", out.string(), member.name);
  }
  if (kind_of_mpq_member(name) == ArchiveEntry::Kind::unnamed) {
    fail(ErrorCode::bad_argument,
         "{}: {} stands for a member of unknown name, which no game would find; give it its name, or leave it out and "
         "pack --into the archive that it came from",
         out.string(), name);
  }
  const auto size = static_cast<DWORD>(member.bytes.size());
  HANDLE file = nullptr;
  if (!SFileCreateFile(archive, name.c_str(), 0, size, 0, MPQ_FILE_COMPRESS | MPQ_FILE_REPLACEEXISTING, &file)) {
    fail_mpq_write(out);
  }
  const bool written = size == 0 || SFileWriteFile(file, member.bytes.data(), size, MPQ_COMPRESSION_ZLIB);
  const std::string cause = storm::last_error();
  if (!SFileFinishFile(file) || !written) fail(ErrorCode::io, "{}: cannot write {}: {}", out.string(), name, cause);
}

}  // namespace

void write_mpq(const Path& out, const std::optional<Path>& base, std::span<const NewMember> members, ByteView prefix,
               std::span<const std::string> removed) {
  OutputFile file(out);
  const std::string path = file.path_for_libraries();
  storm::ArchiveHandle archive;
  if (base) {
    copy_mpq(*base, file);
    if (members.empty() && removed.empty()) return file.commit();
    check_rewritable(*base);
    archive = storm::open_archive(path, base->string());
    if ((mpq_figure(archive.get(), SFileMpqFlags) & (MPQ_FLAG_READ_ONLY | MPQ_FLAG_MALFORMED)) != 0)
      fail_protected(*base);
    for (const std::string& name : removed) remove_from_mpq(archive.get(), name);
    make_room_in_mpq(archive.get(), *base, members);
  } else {
    file.write(prefix);
    archive = create_mpq(path, out, members.size());
  }
  for (const NewMember& member : members) {
    if (kind_of_mpq_member(member.name) != ArchiveEntry::Kind::bookkeeping) add_to_mpq(archive.get(), out, member);
  }
  if (!SFileCloseArchive(archive.release())) fail_mpq_write(out);
  file.commit();
}

}  // namespace orogen
