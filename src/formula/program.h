// A formula compiled for one domain: what changes only by column or only by row is hoisted into programs of its own.
#pragma once

#include <span>

#include "formula/lower.h"
#include "formula/machine.h"

namespace orogen::formula {

class Program {
 public:
  // `last` is Code::write or Code::tally.
  Program(const Expression& expression, const Domain& domain, Code last);

  // Evaluates one tile, whose first vertex is (xn, yn) unless the points are scattered. Supplies the run's memory.
  void run_tile(int xn, int yn, Run run) const;

  [[nodiscard]] size_t instructions_per_vertex() const { return by_vertex_.size(); }

 private:
  friend class Scheduler;

  std::vector<Instruction> by_column_;
  std::vector<Instruction> by_row_;
  std::vector<Instruction> by_vertex_;
  std::vector<std::pair<uint32_t, uint64_t>> constants_;  // Offsets and bits.
  uint32_t memory_size_ = block_size;                     // A call with no operand is handed the first block.
};

}  // namespace orogen::formula
