# Checks a bot's syntax and requires without running it, and notes which file has which class.
$VERBOSE = nil
FOLDERS = [".", *Dir.glob("**/")].freeze

def installed?(name)
  $LOAD_PATH.resolve_feature_path(name) || Gem.find_files(name).any? || %w[thread enumerator rational complex fiber].include?(name)
end

# Returns the errors in a file and in those that it requires at the margin, where nothing can rescue them.
def check(file, seen)
  return [] if seen.include?(file)

  seen << file
  code = File.read(file)
  RubyVM::InstructionSequence.compile(code, file)
  code.each_line.with_index(1).flat_map do |line, number|
    next [] unless line =~ /\Arequire(_relative)?[ (]*["']([^"'#]+)["'][ )]*$/

    relative, name = Regexp.last_match.captures
    next [] if !relative && !name.start_with?(".") && installed?(name)

    folders = relative ? [File.dirname(file)] : [File.dirname(file), *FOLDERS]
    own = folders.map { |folder| File.join(folder, "#{name.delete_suffix(".rb")}.rb") }.find { |path| File.file?(path) }
    next check(File.expand_path(own).delete_prefix("#{Dir.pwd}/"), seen) if own

    "#{file}:#{number}: error: cannot load such file -- #{name}: it is neither installed nor among the bot's files"
  end
rescue SyntaxError => e
  [e.message]
end

entry, *others = ARGV
errors = check(entry, [])
abort(errors.join("\n")) if errors.any?
classes = others.reverse.flat_map { |file| File.read(file).scan(/^(?:class|module)\s+(\w+)/).map { |(name)| [name.to_sym, file] } }
File.binwrite(File.join(ENV.fetch("OUT"), "classes"), Marshal.dump(classes.to_h))
