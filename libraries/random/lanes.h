// The ring of lanes that source.h describes.
#ifndef GPURTC_LIBRARIES_RANDOM_LANES_H_
#define GPURTC_LIBRARIES_RANDOM_LANES_H_

#include <cstddef>
#include <cstdint>

#include "libraries/random/source.h"
#include "support/mutex.h"

namespace gpurtc::random {

// Lanes are numbered from the one whose turn is first, and are seeded only when
// their turn comes, so that a short call is cheap.
class Lanes : public Source {
 public:
  void Draw(Executor& executor, const Turns& turns, Sink sink) final;

 protected:
  // `count` is a multiple of kBatch.
  explicit Lanes(uint32_t count) : count_(count) {}

  uint32_t count() const { return count_; }

 private:
  // Makes the first `lanes` lanes ready for these turns. It runs alone.
  virtual void Prepare(size_t lanes, const Turns& turns) = 0;
  // Gives one turn to each of `lanes` lanes from `first` on, which lie within
  // one multiple of kBatch. Other threads serve other such batches meanwhile.
  virtual void Take(size_t first, size_t lanes, const Turns& turns,
                    uint32_t* words) = 0;
  // Takes back a turn of `words` words. Only Philox's turns are ever split.
  virtual void Rewind(size_t /*lane*/, int /*words*/) {}

  const uint32_t count_;
  Mutex mutex_;  // Guards the subclass's states, for graphs and other streams.
};

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_LANES_H_
