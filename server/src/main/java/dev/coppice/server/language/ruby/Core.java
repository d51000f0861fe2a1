package dev.coppice.server.language.ruby;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Set;

/**
 * The names of Ruby's own classes and methods, which a workspace's namesakes must not capture, and
 * those of Active Record's queries.
 */
final class Core {
  static final Set<String> CLASSES =
      words(
          """
          ArgumentError Array BasicObject BigDecimal Binding Class Comparable Complex Date DateTime
          Dir Encoding Enumerable Enumerator Exception FalseClass File Float Hash IO Integer Kernel
          LoadError Marshal MatchData Math Method Module NameError NilClass NoMethodError Numeric
          Object Pathname Proc Process Range Rational Regexp RuntimeError Set StandardError String
          Struct Symbol Thread Time TrueClass URI
          """);

  /** Those of the {@link #CLASSES} whose source is in the standard library. */
  private static final Set<String> WRITTEN_IN_RUBY = words("Pathname Set URI");

  static final Set<String> NUMBERS = words("Float Integer");

  static final Set<String> METHODS =
      words(
          """
          add all? any? blank? present? presence try to_json as_json logger info warn debug error now arity begin between? bytesize call captures chars chomp class class_eval
          clear clone close collect compact compact! concat const_get count cover? default
          define_method delete delete_at delete_if detect dig downcase drop dup each each_cons
          each_key each_line each_pair each_slice each_value each_with_index each_with_object empty?
          encode end end_with? eql? equal? except extend fetch filter filter_map find find_all
          find_index first flat_map flatten freeze frozen? grep group_by gsub gsub! has_key? hash
          include include? index inject insert inspect instance_eval instance_exec instance_of?
          instance_variable_get instance_variable_set is_a? join key key? keys kind_of? last length
          lines lstrip map map! match match? max max_by merge merge! message method min min_by name
          negative? new next nil? none? one? open partition pop positive? prepend print public_send
          push puts read reduce reject reject! replace respond_to? reverse reverse_each round rstrip
          scan select select! send shift size slice sort sort_by source split start_with? strip sub
          sum superclass synchronize take take_while tap then times to_a to_ary to_f to_h to_hash
          to_i to_proc to_s to_set to_str to_sym tr transform_keys transform_values uniq uniq! unshift
          upcase update values values_at with_index write zero? zip
          """);

  /** The methods that give their receiver back, or a copy of it. */
  static final Set<String> SAME = words("clone dup freeze itself reload tap");

  /** The class whose heirs have the {@link #FINDERS} and the {@link #QUERIES}. */
  static final String MODEL = "ActiveRecord::Base";

  static final String MAILER = "ActionMailer::Base";

  /** The modules that Rails is made of. */
  static final Set<String> RAILS =
      words(
          """
          AbstractController ActionCable ActionController ActionDispatch ActionMailbox ActionMailer
          ActionText ActionView ActiveJob ActiveModel ActiveRecord ActiveStorage ActiveSupport Rails
          """);

  /** The class of the queries' results, to which a model hands the calls that it lacks. */
  static final String RELATION = "ActiveRecord::Relation";

  /** The class whose objects hand the calls that they lack to the {@link #SCHEMA}. */
  static final String MIGRATION = "ActiveRecord::Migration";

  static final String SCHEMA = "ActiveRecord::ConnectionAdapters::AbstractAdapter";

  /** The class into which Rails mixes the modules of {@code app/helpers}. */
  static final String VIEW = "ActionView::Base";

  /** The class methods that give one record. */
  static final Set<String> FINDERS =
      words(
          """
      create create! find find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by
      first first! last last! sole take take!
      """);

  /** The class methods that give a relation. */
  static final Set<String> QUERIES =
      words(
          """
      all distinct eager_load group having includes joins left_joins limit lock none not offset or
      order preload references reorder unscope unscoped where
      """);

  private Core() {}

  /** Whether a class is written in C, so that files only reopen it. */
  static boolean isNative(String path) {
    return CLASSES.contains(path) && !WRITTEN_IN_RUBY.contains(path);
  }

  /** The classes that end every search for a method. A workspace may reopen them. */
  static List<Constants.Side> roots(Constants.Side side) {
    List<String> all = List.of("Class", "Module", "Object", "Kernel");
    return all.subList(side.singleton() ? 0 : 2, all.size()).stream()
        .map(root -> new Constants.Side(root, false))
        .toList();
  }

  private static Set<String> words(String text) {
    return Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(text.replace('\n', ' ')));
  }
}
