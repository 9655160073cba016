// Queues and markers, as a real card's streams and events.
#ifndef GPURTC_BACKENDS_GPU_QUEUE_H_
#define GPURTC_BACKENDS_GPU_QUEUE_H_

#include <memory>

#include "backends/backend.h"
#include "backends/gpu/card.h"

namespace gpurtc::gpu {

std::unique_ptr<Queue> MakeQueue(std::shared_ptr<Card> card);

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_QUEUE_H_
