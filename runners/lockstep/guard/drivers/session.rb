# Runs a page's Ruby blocks in one binding. Arguments: the mark, then a file per block.
lambda do |mark, *files|
  ARGV.clear
  STDOUT.sync = true
  scope = TOPLEVEL_BINDING.dup
  files.each do |file|
    $0 = file
    begin
      scope.eval(File.read(file, encoding: "bom|utf-8"), file)
    rescue StandardError, ScriptError => error
      abort error.full_message(highlight: false).lines.grep_v(/from #{Regexp.escape(__FILE__)}/).join
    end
    [STDOUT, STDERR].each { |pipe| pipe.write("#{mark}\n") }
  end
end.call(*ARGV)
