// Threads that wait for each other in every way. Recorded with g++ on Linux.
#include <atomic>
#include <condition_variable>
#include <errno.h>
#include <functional>
#include <future>
#include <mutex>
#include <pthread.h>
#include <queue>
#include <semaphore.h>
#include <thread>
#include <vector>

class Pool {
    std::mutex mutex;
    std::condition_variable changed;
    std::queue<std::packaged_task<int()>> tasks;
    std::vector<std::thread> workers;
    bool isClosed = false;

    void work() {
        for (;;) {
            std::unique_lock<std::mutex> lock(mutex);
            changed.wait(lock, [&] { return isClosed || !tasks.empty(); });
            if (tasks.empty()) return;
            auto task = std::move(tasks.front());
            tasks.pop();
            lock.unlock();
            task();
        }
    }

public:
    Pool() {
        for (int i = 0; i < 3; i++) workers.emplace_back(&Pool::work, this);
    }
    std::future<int> add(std::function<int()> function) {
        std::lock_guard<std::mutex> lock(mutex);
        tasks.emplace(function);
        changed.notify_one();
        return tasks.back().get_future();
    }
    ~Pool() {
        mutex.lock();
        isClosed = true;
        mutex.unlock();
        changed.notify_all();
        for (auto &worker : workers) worker.join();
    }
};

std::atomic<int> destroyed;
struct Counter {
    int value = 100;
    ~Counter() { destroyed++; }
};
thread_local Counter counter;

pthread_barrier_t barrier;
sem_t finished;
int cells[3] = {1, 2, 3};

void *rotate(void *argument) {
    size_t index = (size_t)argument;
    for (int round = 0; round < 4; round++) {
        int next = cells[(index + 1) % 3];
        counter.value += next;
        pthread_barrier_wait(&barrier);
        cells[index] = next;
        pthread_barrier_wait(&barrier);
    }
    sem_post(&finished);
    pthread_exit((void *)(size_t)counter.value);
}

int main() {
    {
        Pool pool;
        for (int i = 1; i < 5; i++) printf("%d ", pool.add([=] { return i * i; }).get());
        try {
            pool.add([]() -> int { throw std::runtime_error("from a task"); }).get();
        } catch (const std::exception &error) {
            puts(error.what());
        }
    }

    counter.value = 0;
    pthread_t threads[3];
    pthread_barrier_init(&barrier, nullptr, 3);
    sem_init(&finished, 0, 0);
    for (size_t i = 0; i < 3; i++) pthread_create(&threads[i], nullptr, rotate, (void *)i);
    for (pthread_t thread : threads) {
        void *result;
        sem_wait(&finished);
        pthread_join(thread, &result);
        printf("%zu ", (size_t)result);
    }
    printf("cells %d%d%d, main's %d, destroyed %d\n", cells[0], cells[1], cells[2], counter.value, destroyed.load());

    std::atomic<int> turn(0);
    auto spinner = std::async(std::launch::async, [&] {
        while (turn != 1) {}
        turn = 2;
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
        return fopen("/no/such/file", "r") == nullptr && errno == ENOENT;
    });
    turn = 1;
    while (turn != 2) {}
    printf("early %d, ", spinner.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout);
    printf("late %d\n", spinner.get());
}
