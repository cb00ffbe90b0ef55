#include "vfs/packing.h"

#include <libdeflate.h>

#include "core/parallel.h"

namespace orogen {

std::vector<PendingMember> pending_members(std::span<const NewMember> members) {
  std::vector<PendingMember> pending;
  pending.reserve(members.size());
  for (const NewMember& member : members)
    pending.push_back({member.name, member.bytes.size(), [&member] { return member.bytes; }});
  return pending;
}

void check_member_size(const PendingMember& member) {
  if (member.size <= max_member_size) return;
  fail(ErrorCode::limit, "{}: {} bytes is past the limit of 1 GiB for an archive member", member.name, member.size);
}

void pack_in_batches(std::span<const PendingMember> members, const std::function<Bytes(Bytes)>& pack,
                     const std::function<void(size_t index, const PackedBytes&)>& store, Report& report) {
  constexpr uint64_t least_cost = 16 << 10;  // Bytes that a member counts for.
  const uint64_t batch_cost = uint64_t{4 << 20} * thread_count();
  const auto cost_of = [&](size_t index) { return std::max(members[index].size, least_cost); };
  uint64_t total = 0;
  for (size_t i = 0; i < members.size(); ++i) total += cost_of(i);
  uint64_t done = 0;
  for (size_t first = 0, end = 0; first < members.size(); first = end) {
    for (const uint64_t before = done; end < members.size() && done - before < batch_cost; ++end) done += cost_of(end);
    std::vector<PackedBytes> batch(end - first);
    parallel_for(batch.size(), [&](size_t i) {
      Bytes bytes = members[first + i].read();
      batch[i].size = bytes.size();
      batch[i].crc = libdeflate_crc32(0, bytes.data(), bytes.size());
      batch[i].bytes = pack(std::move(bytes));
    });
    for (size_t i = 0; i < batch.size(); ++i) store(first + i, batch[i]);
    report.progress("Packing", static_cast<double>(done) / static_cast<double>(total));
  }
}

size_t deflate_into(ByteView bytes, std::span<uint8_t> out, bool as_zlib) {
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  if (out.empty()) return 0;
  const auto compress = as_zlib ? libdeflate_zlib_compress : libdeflate_deflate_compress;
  return compress(deflater.get(), bytes.data(), bytes.size(), out.data(), out.size());
}

}  // namespace orogen
