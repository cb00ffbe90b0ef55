// Writes the plain zip files that the Quake engines read: no Zip64, no extra fields and one fixed date.
#include <algorithm>
#include <functional>
#include <utility>

#include "core/output.h"
#include "core/typed_text.h"
#include "vfs/packing.h"
#include "vfs/zip.h"
#include "vfs/zip_file.h"

namespace orogen {
namespace {

constexpr size_t max_zip_members = 0xFFFE;
constexpr uint64_t max_zip_size = 0xFFFFFFFE;

// As they are, unless deflating makes them shorter.
Bytes pack_zip_member(Bytes bytes) {
  Bytes packed(std::max<size_t>(bytes.size(), 1) - 1);
  packed.resize(deflate_into(bytes, packed, false));
  return packed.empty() ? std::move(bytes) : std::move(packed);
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
    directory_.u32((member.name.ends_with('/') ? 040755U : member.is_link ? 0120777U : 0100644U) << 16);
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
    out.u16(!ascii && as_utf8(member.name) == member.name ? utf8_name : 0);
    out.u16(member.method);
    out.u32(first_of_january_1980);
    out.u32(member.crc);
    out.u32(static_cast<uint32_t>(member.packed_size));
    out.u32(static_cast<uint32_t>(member.size));
    out.u16(static_cast<uint16_t>(member.name.size()));
    out.u16(0);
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
void write_zip_members(ZipWriter writer, const ZipFile* base, std::span<const PendingMember> members, Report& report) {
  std::map<GamePath, const PendingMember*> unplaced;  // Of equal names, the last.
  for (const PendingMember& member : members) {
    check_member_size(member);
    if (member.name.empty() || member.name.size() > 0xFFFF)
      fail(ErrorCode::bad_argument, "a member's name needs 1 to 65535 bytes");
    unplaced[member.name] = &member;
  }
  std::vector<PendingMember> in_order;
  std::multimap<size_t, size_t> kept_before;  // The base's members, by the new one that they come before.
  const auto place = [&](const GamePath& name) {
    if (const PendingMember* member = std::exchange(unplaced.at(name), nullptr)) in_order.push_back(*member);
  };
  for (size_t i = 0; base != nullptr && i < base->members().size(); ++i) {
    if (const GamePath name(base->members()[i].name); unplaced.contains(name)) {
      place(name);
    } else {
      kept_before.emplace(in_order.size(), i);
    }
  }
  for (const PendingMember& member : members) place(member.name);

  const auto add_kept_before = [&](size_t index) {
    for (auto [kept, end] = kept_before.equal_range(index); base != nullptr && kept != end; ++kept)
      writer.add(base->members()[kept->second], base->read_packed(kept->second));
  };
  const auto add = [&](size_t index, const PackedBytes& packed) {
    add_kept_before(index);
    ZipMember header{in_order[index].name, packed.size, packed.bytes.size(), packed.crc,
                     packed.bytes.size() < packed.size ? zip_deflated : zip_stored};
    std::ranges::replace(header.name, '\\', '/');
    writer.add(header, packed.bytes);
  };
  pack_in_batches(in_order, pack_zip_member, add, report);
  add_kept_before(in_order.size());
  writer.finish();
}

}  // namespace

void pack_zip(const Path& out, const std::optional<Path>& base, std::span<const PendingMember> members,
              Report& report) {
  const auto old = base ? std::make_unique<ZipFile>(ByteSource(*base)) : nullptr;
  OutputFile file(out);
  write_zip_members({out.string(), [&](ByteView bytes) { file.write(bytes); }}, old.get(), members, report);
  file.commit();
}

void write_zip(const Path& out, const std::optional<Path>& base, std::span<const NewMember> members) {
  Report unseen;
  pack_zip(out, base, pending_members(members), unseen);
}

Bytes encode_zip(std::span<const NewMember> members) {
  Writer out;
  Report unseen;
  write_zip_members({"zip", [&](ByteView bytes) { out.bytes(bytes); }}, nullptr, pending_members(members), unseen);
  return out.take();
}

}  // namespace orogen
