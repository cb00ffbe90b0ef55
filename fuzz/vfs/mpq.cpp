#include "vfs/mpq.h"

#include "core/output.h"
#include "scratch_file.h"
#include "target.h"
#include "vfs/mpq_cipher.h"
#include "vfs/storm_archives.h"

namespace orogen::fuzz {
namespace {

// An MPQ's two tables are enciphered, so that any change would garble the rest. Inputs hold them in plain.
Bytes with_tables(ByteView input, void (*cipher)(std::span<uint8_t>, uint32_t)) {
  Bytes bytes(input.begin(), input.end());
  const Reader header(input, "a.mpq");
  for (const auto& [field, key] : {std::pair(16, "(hash table)"), {20, "(block table)"}}) {
    const size_t start = std::clamp<size_t>(header.at(field, 4).u32(), 16, bytes.size());
    const size_t size = std::min(size_t{16} * header.at(field + 8, 4).u32(), bytes.size() - start);
    cipher(std::span(bytes).subspan(start, size), mpq::hash(key, mpq::Hash::key));
  }
  return bytes;
}

void read_whole_mpq(ByteView bytes) {
  const ArchiveRef mpq = open_mpq(with_tables(bytes, mpq::encipher), "a.mpq");
  for (const ArchiveEntry& entry : mpq->list({})) (void)mpq->read(entry.name);
}

// What could be read before a change is the same after it.
void rewrite_mpq(ByteView bytes) {
  const ScratchFile file;
  write_file(file.path, with_tables(bytes, mpq::encipher));
  const ArchiveRef before = open_mpq(file.path);
  std::map<GamePath, std::optional<Bytes>> members;
  for (const ArchiveEntry& entry : before->list({})) {
    if (entry.kind == ArchiveEntry::Kind::named) members[entry.name] = before->read(entry.name);
  }
  write_mpq(file.path, file.path, std::vector<NewMember>{{"added", {1}}});
  members["added"] = Bytes{1};
  const ArchiveRef after = open_mpq(file.path);
  (void)after->list({});  // It learns odd spellings from its list.
  for (const auto& [name, content] : members) {
    if (after->read(name) != content) throw std::logic_error("a member changed");
  }
}

std::vector<Bytes> mpq_seeds() {
  const ScratchFile file;
  write_mpq(file.path, std::nullopt,
            std::vector<NewMember>{{"war3map.w3e", Bytes(5000, 7)}, {"a/b", {1, 2}}, {"c", {}}});
  std::vector<Bytes> seeds{read_file(file.path)};
  for (const test::StoredAs& way : test::ways_of_storing())
    seeds.push_back(test::storm_archive(file.path, seeds.size() % 2, {way}));
  seeds.push_back(test::storm_archive(file.path, 3, {{"zlib", MPQ_FILE_COMPRESS}}));
  seeds.push_back(test::storm_archive(file.path, 0, {{"unlisted", MPQ_FILE_COMPRESS | MPQ_FILE_ENCRYPTED}}, false));
  for (Bytes& seed : seeds) seed = with_tables(seed, mpq::decipher);
  return seeds;
}

const Registration mpq_target({"mpq", read_whole_mpq, mpq_seeds});
const Registration mpq_rewrite_target({"mpq_rewrite", rewrite_mpq,
                                       [] { return std::vector<Bytes>{mpq_seeds().at(0), mpq_seeds().at(9)}; }});

}  // namespace
}  // namespace orogen::fuzz
