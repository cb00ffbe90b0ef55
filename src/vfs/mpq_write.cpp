// Writing MPQ archives: the members one after the other with no gaps, and then the tables. StormLib is not used for
// this, as its time grows with the square of the members, and what it replaces leaves a hole.
#include <algorithm>
#include <set>

#include "core/output.h"
#include "vfs/mpq.h"
#include "vfs/mpq_cipher.h"
#include "vfs/mpq_directory.h"
#include "vfs/mpq_member.h"
#include "vfs/packing.h"

namespace orogen {
namespace {

using mpq::Block;

constexpr const char* mpq_list = "(listfile)";
constexpr const char* mpq_attributes = "(attributes)";
constexpr uint32_t usual_sector_size = 4096;
constexpr uint64_t header_alignment = 512;

std::string with_slashes(std::string name, char slash) {
  std::ranges::replace(name, slash == '/' ? '\\' : '/', slash);
  return name;
}

[[noreturn]] void fail_protected(std::string_view base) {
  fail(ErrorCode::protected_map, "{}: the archive is protected: its tables were damaged so that it cannot be rewritten",
       base);
}

void check_mpq_member(const PendingMember& member, const Path& out) {
  check_member_size(member);
  if (member.name.empty() || member.name.size() >= 260 || member.name.find_first_of("\r\n") != std::string::npos) {
    fail(ErrorCode::bad_argument, "{}: the name '{}' must have 1 to 259 bytes, on one line", out.string(), member.name);
  }
  if (kind_of_mpq_member(member.name) == ArchiveEntry::Kind::unnamed) {
    fail(ErrorCode::bad_argument,
         "{}: {} stands for a member of unknown name, which no game would find; give it its name, or leave it out and "
         "pack --into the archive that it came from",
         out.string(), member.name);
  }
}

// A table of where each sector starts, and then the sectors, deflated where that gains anything.
Bytes pack_sectors(ByteView bytes, size_t sector_size) {
  constexpr uint8_t zlib_method = 2;
  if (bytes.empty()) return {};
  const size_t count = (bytes.size() - 1) / sector_size + 1;
  Writer out;
  out.zeros(4 * (count + 1));
  Bytes deflated(std::min(sector_size, bytes.size()));
  for (size_t i = 0; i < count; ++i) {
    const ByteView sector = bytes.subspan(i * sector_size, std::min(sector_size, bytes.size() - i * sector_size));
    out.patch(4 * i, static_cast<uint32_t>(out.size()));
    const size_t size = deflate_into(sector, std::span(deflated).first(std::max<size_t>(sector.size(), 2) - 2), true);
    if (size > 0) out.u8(zlib_method);
    out.bytes(size > 0 ? ByteView(deflated).first(size) : sector);
  }
  out.patch(4 * count, static_cast<uint32_t>(out.size()));
  return out.take();
}

// The archive that is being changed.
struct MpqBase {
  explicit MpqBase(const Path& path) : source(path), tables(source), hash_table(mpq::Tables::hash_table(source)) {
    if (!tables.are_whole() || !std::has_single_bit(hash_table.size())) fail_protected(source.name());
    for (const ArchiveEntry& entry : open_mpq(path)->list({})) {
      const std::optional<uint32_t> block = tables.find(entry.name);
      if (!block) continue;
      names.push_back(entry.name);
      name_of_block.emplace(*block, entry.name);
    }
  }

  // Empty if it is damaged, or encrypted under a name that is unknown.
  [[nodiscard]] std::optional<Bytes> read(uint32_t block) const {
    const auto name = name_of_block.find(block);
    const bool is_named = name != name_of_block.end();
    try {
      return mpq::read_member(source, tables.layout(), tables.block(block), is_named ? name->second : "", is_named);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::io) throw;
      return std::nullopt;
    }
  }

  // Whether the bytes that the block claims are all of the member, and mean the same in another place.
  [[nodiscard]] bool can_be_moved(const Block& block) const {
    const mpq::Layout& layout = tables.layout();
    const uint64_t start = layout.in_file(block.offset);
    if (start + block.packed_size > source.size()) return false;
    if (block.has(Block::encrypted)) return false;
    if (!layout.is_map && block.has(Block::one_piece | Block::patch)) return true;
    if (!block.has(Block::imploded | Block::compressed)) return block.packed_size == block.size;
    const uint32_t count = (block.size - 1) / layout.sector_size + 2;
    const Bytes table = source.read(start, std::min<uint64_t>(uint64_t{4} * count, block.packed_size));
    if (table.size() / 4 < count) return false;
    const auto is_inside = [&](uint32_t bound) { return bound <= block.packed_size; };
    return std::ranges::all_of(Reader(table, {}).array<uint32_t>(count, "sectors"), is_inside);
  }

  ByteSource source;
  mpq::Tables tables;
  std::vector<mpq::HashEntry> hash_table;
  std::vector<std::string> names;
  std::map<uint32_t, std::string> name_of_block;
};

void copy_bytes(const ByteSource& from, uint64_t start, uint64_t size, OutputFile& to, uint64_t place) {
  constexpr uint64_t piece = 1 << 20;
  for (uint64_t done = 0; done < size; done += piece)
    to.write_at(place + done, from.read(start + done, std::min(piece, size - done)));
}

class MpqWriter {
 public:
  MpqWriter(const Path& out, const MpqBase* base, ByteView prefix)
      : out_(out),
        base_(base),
        file_(out),
        directory_(base != nullptr ? mpq::Directory(base->hash_table, base->tables.block_count(), base->names)
                                   : mpq::Directory({}, 0, {})) {
    if (base != nullptr) {
      layout_ = base->tables.layout();
      copy_bytes(base->source, 0, layout_.start, file_, 0);
    } else {
      layout_.start = (prefix.size() + header_alignment - 1) / header_alignment * header_alignment;
      file_.write(prefix);
    }
    end_ = header_size();
  }

  void write(std::vector<PendingMember> members, std::span<const std::string> removed, Report& report) {
    const bool has_list = base_ == nullptr || directory_.contains(mpq_list);
    const auto attributes_block = base_ != nullptr ? base_->tables.find(mpq_attributes) : std::nullopt;
    const std::optional<Bytes> attributes = attributes_block ? base_->read(*attributes_block) : std::nullopt;
    for (const std::string& name : removed) remove(name);
    for (const PendingMember& member : members) remove(member.name);
    for (const char* name : {mpq_list, mpq_attributes}) remove(name);
    if (!directory_.make_room(members.size() + (has_list ? 1 : 0) + (attributes ? 1 : 0))) {
      fail(ErrorCode::unsupported, "{}: its table of members is full, and cannot grow while some have unknown names",
           out_.string());
    }
    std::vector<uint32_t> numbers;  // Of each member's block.
    const std::vector<uint32_t> to_repack = base_ != nullptr ? keep_blocks() : std::vector<uint32_t>();
    numbers.reserve(members.size() + to_repack.size());
    for (const PendingMember& member : members) numbers.push_back(directory_.add(with_slashes(member.name, '\\')));
    for (const uint32_t number : to_repack) {
      members.push_back({"", base_->tables.block(number).size, [this, number] { return base_->read(number).value(); }});
      numbers.push_back(number);
    }
    pack_in_batches(
        members, [&](const Bytes& bytes) { return pack_sectors(bytes, layout_.sector_size); },
        [&](size_t index, const PackedBytes& packed) { store(numbers[index], packed); }, report);
    if (has_list) add_own(directory_.add(mpq_list), list_of_names());
    if (attributes) {
      const uint32_t number = directory_.add(mpq_attributes);
      add_own(number, renewed_attributes(*attributes, number));
    }
    write_tables();
    file_.commit();
  }

 private:
  [[nodiscard]] uint32_t header_size() const { return layout_.wide ? 44 : 32; }

  // Some tools store forward slashes, which hash differently.
  void remove(const std::string& name) {
    for (const char slash : {'\\', '/'}) directory_.remove(with_slashes(name, slash));
  }

  void claim(uint32_t number, const Block& block) {
    blocks_.resize(std::max<size_t>(blocks_.size(), number + 1));
    blocks_[number] = block;
    blocks_[number].offset = end_;
    end_ += block.packed_size;
    if (!layout_.wide && layout_.start + end_ + 32 * directory_.table().size() > UINT32_MAX)
      fail(ErrorCode::limit, "{}: past the limit of 4 GiB for an MPQ", out_.string());
  }

  // Copies the base's members as they are packed. Returns those that must be unpacked and packed anew.
  std::vector<uint32_t> keep_blocks() {
    const mpq::Tables& tables = base_->tables;
    const std::vector<bool> used = directory_.blocks_in_use();
    std::multimap<uint64_t, uint32_t> by_place;
    for (uint32_t number = 0; number < used.size(); ++number) {
      if (used[number]) by_place.emplace(tables.block(number).offset, number);
    }
    std::vector<uint32_t> to_repack;
    for (const auto& [offset, number] : by_place) {
      Block block = tables.block(number);
      if (block.size == 0 || !tables.holds_member(number)) {
        claim(number, {.flags = block.size == 0 ? block.flags : 0});
      } else if (!base_->can_be_moved(block) && base_->read(number)) {
        to_repack.push_back(number);
      } else {
        const uint64_t start = layout_.in_file(offset);
        block.packed_size = static_cast<uint32_t>(std::min<uint64_t>(block.packed_size, base_->source.size() - start));
        const bool is_pinned = block.has(Block::encrypted) && block.has(Block::key_follows_place);
        if (is_pinned && end_ > offset) fail_protected(base_->source.name());
        if (is_pinned) end_ = offset;
        // Only decoys that overlap each other come to more than the whole.
        if (end_ > 2 * base_->source.size()) fail_protected(base_->source.name());
        copy_bytes(base_->source, start, block.packed_size, file_, layout_.start + end_);
        claim(number, block);
      }
    }
    return to_repack;
  }

  void store(uint32_t number, const PackedBytes& packed) {
    file_.write_at(layout_.start + end_, packed.bytes);
    claim(number, {0, static_cast<uint32_t>(packed.bytes.size()), static_cast<uint32_t>(packed.size),
                   Block::exists | Block::compressed});
    new_checksums_[number] = packed.crc;
  }

  void add_own(uint32_t number, ByteView bytes) {
    store(number, {pack_sectors(bytes, layout_.sector_size), bytes.size()});
  }

  [[nodiscard]] Bytes list_of_names() const {
    std::string text;
    for (const std::string& name : directory_.names()) {
      if (kind_of_mpq_member(name) != ArchiveEntry::Kind::bookkeeping) text.append(name).append("\r\n");
    }
    return to_bytes(text);
  }

  // After a version and flags come columns with a value for each block: checksums, times and digests. Zero is none.
  [[nodiscard]] Bytes renewed_attributes(ByteView old, uint32_t own_block) const {
    constexpr std::array<size_t, 3> widths{4, 8, 16};
    const uint32_t columns = old.size() >= 8 ? old[4] & 7U : 0;
    const auto has = [&](size_t column) { return (columns >> column & 1) != 0; };
    size_t row_size = 0;
    for (size_t column = 0; column < widths.size(); ++column) row_size += has(column) ? widths.at(column) : 0;
    const size_t old_rows = row_size > 0 ? std::min((old.size() - 8) / row_size, base_->tables.block_count()) : 0;
    Writer out;
    out.array(std::array{100U, columns});
    size_t start = 8;
    for (size_t column = 0; column < widths.size(); ++column) {
      const size_t width = has(column) ? widths.at(column) : 0;
      for (uint32_t row = 0; width > 0 && row < directory_.block_count(); ++row) {
        const auto fresh = new_checksums_.find(row);
        if (fresh != new_checksums_.end() && column == 0) {
          out.u32(fresh->second);
        } else if (fresh == new_checksums_.end() && row < old_rows && row != own_block) {
          out.bytes(old.subspan(start + row * width, width));
        } else {
          out.zeros(width);
        }
      }
      start += old_rows * width;
    }
    return out.take();
  }

  // Returns its offset.
  uint64_t append_table(Bytes table, std::string_view key) {
    if (!key.empty()) mpq::encipher(table, mpq::hash(key, mpq::Hash::key));
    file_.write_at(layout_.start + end_, table);
    end_ += table.size();
    return end_ - table.size();
  }

  void write_tables() {
    blocks_.resize(directory_.block_count());
    Writer hashes;
    hashes.array(directory_.table());
    Writer blocks;
    Writer high_offsets;
    for (const Block& block : blocks_) {
      blocks.array(std::array{static_cast<uint32_t>(block.offset), block.packed_size, block.size, block.flags});
      high_offsets.u16(static_cast<uint16_t>(block.offset >> 32));
    }
    const uint64_t hashes_at = append_table(hashes.take(), "(hash table)");
    const uint64_t blocks_at = append_table(blocks.take(), "(block table)");
    const uint64_t high_offsets_at = hashes_at > UINT32_MAX ? append_table(high_offsets.take(), "") : 0;

    Writer header;
    header.tag("MPQ\x1a");
    header.u32(header_size());
    header.u32(static_cast<uint32_t>(end_));
    header.u16(layout_.wide ? 1 : 0);
    header.u16(static_cast<uint16_t>(std::countr_zero(layout_.sector_size / 512)));
    for (const uint64_t field : {hashes_at, blocks_at, uint64_t{directory_.table().size()}, uint64_t{blocks_.size()}})
      header.u32(static_cast<uint32_t>(field));
    if (layout_.wide) {
      header.write(high_offsets_at);
      for (const uint64_t offset : {hashes_at, blocks_at}) header.u16(static_cast<uint16_t>(offset >> 32));
    }
    file_.write_at(layout_.start, header.take());
  }

  const Path& out_;
  const MpqBase* base_;
  OutputFile file_;
  mpq::Directory directory_;
  mpq::Layout layout_{.sector_size = usual_sector_size};
  std::vector<Block> blocks_;
  std::map<uint32_t, uint32_t> new_checksums_;  // By block.
  uint64_t end_ = 0;                            // Of what is written, from the header.
};

}  // namespace

void pack_mpq(const Path& out, const std::optional<Path>& base, std::span<const PendingMember> members, ByteView prefix,
              std::span<const std::string> removed, Report& report) {
  if (base && members.empty() && removed.empty()) {
    const ByteSource source(*base);
    OutputFile file(out);
    copy_bytes(source, 0, source.size(), file, 0);
    return file.commit();
  }
  std::vector<PendingMember> wanted;
  std::set<GamePath> seen;  // Of equal names, the last counts.
  for (auto member = members.rbegin(); member != members.rend(); ++member) {
    if (kind_of_mpq_member(member->name) == ArchiveEntry::Kind::bookkeeping) continue;
    check_mpq_member(*member, out);
    if (seen.insert(member->name).second) wanted.push_back(*member);
  }
  std::ranges::reverse(wanted);
  const std::unique_ptr<const MpqBase> old = base ? std::make_unique<MpqBase>(*base) : nullptr;
  MpqWriter(out, old.get(), prefix).write(std::move(wanted), removed, report);
}

void write_mpq(const Path& out, const std::optional<Path>& base, std::span<const NewMember> members, ByteView prefix,
               std::span<const std::string> removed) {
  Report unseen;
  pack_mpq(out, base, pending_members(members), prefix, removed, unseen);
}

}  // namespace orogen
