import CSystem

/// A value in memory that this process shares with those that it forks afterwards. It must hold no references.
///
/// The memory is never unmapped, since a signal handler may use it for as long as the process lives.
package struct SharedValue<Value> {
  private let address: UnsafeMutablePointer<Value>

  package init(_ value: Value) throws(Errno) {
    let page = mmap(nil, MemoryLayout<Value>.size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)
    guard let page, Int(bitPattern: page) != -1 else { throw .current }
    address = page.initializeMemory(as: Value.self, repeating: value, count: 1)
  }

  package var value: Value {
    get { address.pointee }
    nonmutating set { address.pointee = newValue }
  }
}
