require_relative 'shop'

module Shop
  # Prints in €.
  class Receipt < Struct.new(:lines)
    def print(width = 4, *rest, &block)
      lines.each { |line| puts "#{line} crème" if line =~ /é+/ }
      text = <<~END
        Total: #{width / 2}
      END
      %w[a b].map(&:to_s) unless rest.empty?
    end
  end
end
