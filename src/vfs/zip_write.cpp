// Writes the plain zip files that the Quake engines read: no Zip64, no extra fields and one fixed date.
#include <libdeflate.h>

#include <algorithm>
#include <functional>
#include <set>

#include "core/output.h"
#include "core/parallel.h"
#include "vfs/zip.h"
#include "vfs/zip_file.h"

namespace orogen {
namespace {

constexpr size_t max_zip_members = 0xFFFE;
constexpr uint64_t max_zip_size = 0xFFFFFFFE;

struct PackedMember {
  ZipMember header;
  Bytes bytes;
};

PackedMember pack_zip_member(const NewMember& member) {
  const Bytes& bytes = member.bytes;
  PackedMember packed{{member.name, bytes.size(), 0, libdeflate_crc32(0, bytes.data(), bytes.size())},
                      Bytes(bytes.size())};
  std::ranges::replace(packed.header.name, '\\', '/');
  libdeflate_compressor* deflater = libdeflate_alloc_compressor(6);
  if (deflater == nullptr) throw std::bad_alloc();
  const size_t size = bytes.empty() ? 0
                                    : libdeflate_deflate_compress(deflater, bytes.data(), bytes.size(),
                                                                  packed.bytes.data(), bytes.size());
  libdeflate_free_compressor(deflater);
  if (size > 0) {
    packed.header.method = zip_deflated;
    packed.bytes.resize(size);
  } else {
    packed.bytes = bytes;
  }
  packed.header.packed_size = packed.bytes.size();
  return packed;
}

class ZipWriter {
 public:
  ZipWriter(std::string name, std::function<void(ByteView)> sink) : name_(std::move(name)), sink_(std::move(sink)) {}

  void add(const ZipMember& member, ByteView packed) {
    if (++count_ > max_zip_members)
      fail(ErrorCode::limit, "{}: past the limit of {} members in a PK3", name_, max_zip_members);
    directory_.tag("PK\1\2");
    directory_.u16(0x0314);  // Made on Unix, so that the permissions below count.
    describe(directory_, member);
    directory_.zeros(6);
    directory_.u32((member.name.ends_with('/') ? 040755U : 0100644U) << 16);
    directory_.u32(static_cast<uint32_t>(size_));
    directory_.tag(member.name);

    Writer header;
    header.tag("PK\3\4");
    describe(header, member);
    header.tag(member.name);
    emit(header.take());
    emit(packed);
  }

  void finish() {
    Writer end;
    end.tag("PK\5\6");
    end.zeros(4);
    end.u16(static_cast<uint16_t>(count_));
    end.u16(static_cast<uint16_t>(count_));
    end.u32(static_cast<uint32_t>(directory_.size()));
    end.u32(static_cast<uint32_t>(size_));
    end.u16(0);
    emit(directory_.take());
    emit(end.take());
  }

 private:
  // The fields that a local header and a directory entry share.
  static void describe(Writer& out, const ZipMember& member) {
    constexpr uint16_t utf8_name = 0x800;
    constexpr uint32_t first_of_january_1980 = 0x00210000;
    const bool ascii = std::ranges::all_of(member.name, [](char c) { return (c & 0x80) == 0; });
    out.u16(20);
    out.u16(!ascii && is_utf8(member.name) ? utf8_name : 0);
    out.u16(member.method);
    out.u32(first_of_january_1980);
    out.u32(member.crc);
    out.u32(static_cast<uint32_t>(member.packed_size));
    out.u32(static_cast<uint32_t>(member.size));
    out.u16(static_cast<uint16_t>(member.name.size()));
    out.u16(0);
  }

  static bool is_utf8(std::string_view text) {
    int owed = 0;
    for (const char c : text) {
      const int ones = std::countl_one(static_cast<uint8_t>(c));
      if ((ones == 1) != (owed > 0) || ones > 4) return false;
      owed = ones == 1 ? owed - 1 : std::max(ones - 1, 0);
    }
    return owed == 0;
  }

  void emit(ByteView bytes) {
    size_ += bytes.size();
    if (size_ > max_zip_size) fail(ErrorCode::limit, "{}: past the limit of 4 GiB for a PK3", name_);
    sink_(bytes);
  }

  std::string name_;
  std::function<void(ByteView)> sink_;
  Writer directory_;
  uint64_t size_ = 0;
  size_t count_ = 0;
};

// A replaced member keeps its place, because the order of a PK3 decides which shader script wins.
void write_zip_members(ZipWriter writer, const ZipFile* base, std::span<const NewMember> members) {
  std::map<GamePath, size_t> latest;
  for (size_t i = 0; i < members.size(); ++i) {
    const NewMember& member = members[i];
    if (member.bytes.size() > max_member_size)
      fail(ErrorCode::limit, "{}: past the limit of 1 GiB for an archive member", member.name);
    if (member.name.empty() || member.name.size() > 0xFFFF)
      fail(ErrorCode::bad_argument, "a member's name needs 1 to 65535 bytes");
    latest[member.name] = i;
  }
  std::vector<PackedMember> packed(members.size());
  parallel_for(members.size(), [&](size_t i) { packed[i] = pack_zip_member(members[i]); });

  std::set<size_t> written;
  const auto add_once = [&](size_t i) {
    if (written.insert(i).second) writer.add(packed[i].header, packed[i].bytes);
  };
  for (size_t i = 0; base != nullptr && i < base->members().size(); ++i) {
    const auto replacement = latest.find(base->members()[i].name);
    if (replacement != latest.end()) {
      add_once(replacement->second);
    } else {
      writer.add(base->members()[i], base->read_packed(i));
    }
  }
  for (const NewMember& member : members) add_once(latest.at(member.name));
  writer.finish();
}

}  // namespace

void write_zip(const Path& out, const std::optional<Path>& base, std::span<const NewMember> members) {
  const auto old = base ? std::make_unique<ZipFile>(*base) : nullptr;
  OutputFile file(out);
  write_zip_members({out.string(), [&](ByteView bytes) { file.write(bytes); }}, old.get(), members);
  file.commit();
}

Bytes encode_zip(std::span<const NewMember> members) {
  Writer out;
  write_zip_members({"zip", [&](ByteView bytes) { out.bytes(bytes); }}, nullptr, members);
  return out.take();
}

}  // namespace orogen
