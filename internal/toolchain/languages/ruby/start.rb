# Runs a bot with its answers unbuffered, its own folders on the load path, and the names that Ruby 2 had.
root = File.join(__dir__, "submission")
entry = File.expand_path(ARGV.shift, root)
$stdout.sync = true
$LOAD_PATH.concat([root, *Dir.glob("**/", base: root).map { |folder| File.join(root, folder) }])

module Kernel
  alias require_without_gems require

  # RubyGems takes longer to load than Ruby does to start, so it waits until something needs it.
  def require(name)
    require_without_gems(name)
  rescue LoadError
    raise if defined?(Gem)

    require_without_gems("rubygems")
    require(name)
  end
  private :require, :require_without_gems
end

%i[Fixnum Bignum].each { |name| Object.const_set(name, Integer) unless Object.const_defined?(name) }

# Files that were joined for CodinGame, or loaded by a pattern, use each other's classes without requiring them.
CLASS_FILES = Marshal.load(File.binread(File.join(__dir__, "classes"))).transform_values { |name| File.join(root, name) }
CLASS_FILES[:Set] ||= "set"
Module.prepend(Module.new do
  def const_missing(name)
    file = CLASS_FILES.delete(name)
    file && require(file) ? Object.const_get(name) : super
  end
end)

$PROGRAM_NAME = entry
load entry
