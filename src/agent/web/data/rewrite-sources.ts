// PHP for `php -r`, run as the site. Each reads its orders as JSON from standard input.

const COMMON = String.raw`
ini_set( 'memory_limit', '1G' );
$orders = json_decode( stream_get_contents( STDIN ), false, 8, JSON_THROW_ON_ERROR );
set_exception_handler( function ( $error ) { fwrite( STDERR, $error->getMessage() ); exit( 1 ); } );

function replace_plain( $text ) {
	global $orders;
	foreach ( $orders->addresses as $pair ) {
		// After two slashes: plain, escaped as in JSON, or encoded as in a query. Mail addresses stay.
		$host = str_replace( '\:', '(?::|%3A)', preg_quote( $pair->from, '~' ) );
		$text = preg_replace_callback(
			'~(?:(https?)(:|%3A))?(/\\\\*/|%2F%2F)' . $host . '(?![\w-]|\.\w|:\d)~i',
			fn ( $found ) => ( $found[1] ? $pair->scheme ?? $found[1] : '' ) . $found[2] . $found[3]
				. ( $found[3][0] === '%' ? rawurlencode( $pair->to ) : $pair->to ),
			$text
		) ?? throw new Exception( preg_last_error_msg() );
	}
	return strtr( $text, array_column( $orders->texts, 'to', 'from' ) );
}
`

/** Serialized text is walked, never unserialized, so no class has to exist and no code of the site's runs. */
export const REWRITE_DATABASE = String.raw`${COMMON}
function replace_value( $text ) {
	if ( ! preg_match( '/^(?:a:\d+:\{|[sOC]:\d+:")/', $text ) ) return replace_plain( $text );
	$result = '';
	$at = 0;
	while ( preg_match( '/(?:s:|(C:\d+:"[^"]*":))(\d+):(?(1)\{|")/', $text, $found, PREG_OFFSET_CAPTURE, $at ) ) {
		$is_object = $found[1][0] !== '';
		$start = $found[0][1] + strlen( $found[0][0] );
		$length = (int) $found[2][0];
		if ( substr( $text, $start + $length, 1 ) !== ( $is_object ? '}' : '"' ) ) return replace_plain( $text );
		$inner = replace_value( substr( $text, $start, $length ) );
		$result .= substr( $text, $at, $found[2][1] - $at ) . strlen( $inner ) . substr( $found[0][0], -2 ) . $inner;
		$at = $start + $length;
	}
	return $result . substr( $text, $at );
}

function connect() {
	global $orders;
	$db = new mysqli( 'localhost', $orders->user, $orders->password, $orders->database, 0, $orders->socket );
	$db->set_charset( 'utf8mb4' );
	$db->query( "SET sql_mode = '', foreign_key_checks = 0" );
	return $db;
}
function name( $name ) { return "\x60" . str_replace( "\x60", "\x60\x60", $name ) . "\x60"; }

mysqli_report( MYSQLI_REPORT_ERROR | MYSQLI_REPORT_STRICT );
[ $reader, $writer ] = [ connect(), connect() ];
$text = fn ( $value ) => $value === null ? 'NULL' : "'" . $writer->real_escape_string( $value ) . "'";
$needles = [
	...array_map( fn ( $pair ) => explode( ':', $pair->from )[0], $orders->addresses ),
	...array_column( $orders->texts, 'from' ),
];

foreach ( $reader->query( "SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'" )->fetch_all() as [ $table ] ) {
	$columns = $reader->query( 'SHOW COLUMNS FROM ' . name( $table ) )->fetch_all( MYSQLI_ASSOC );
	$keys = array_column( array_filter( $columns, fn ( $column ) => $column['Key'] === 'PRI' ), 'Field' );
	foreach ( $needles ? $columns : [] as [ 'Field' => $column, 'Type' => $type, 'Extra' => $extra ] ) {
		if ( ! preg_match( '/^(\w*(char|text|blob))/', $type ) || str_contains( $extra, 'GENERATED' ) ) continue;
		$holds = array_map( fn ( $needle ) => 'LOCATE(' . $text( $needle ) . ', ' . name( $column ) . ')', $needles );
		$selected = implode( ', ', array_map( 'name', array_unique( [ $column, ...$keys ] ) ) );
		$query = "SELECT $selected FROM " . name( $table ) . ' WHERE ' . implode( ' OR ', $holds );
		// An engine that locks whole tables cannot be written while it is read, so the rows are copied first.
		$reader->query( "CREATE OR REPLACE TEMPORARY TABLE porthole_rows $query" );
		foreach ( $reader->query( 'SELECT * FROM porthole_rows', MYSQLI_USE_RESULT ) as $row ) {
			$replaced = replace_value( $row[ $column ] );
			if ( $replaced === $row[ $column ] ) continue;
			$same = $keys
				? array_map( fn ( $key ) => name( $key ) . ' = ' . $text( $row[ $key ] ), $keys )
				: [ 'BINARY ' . name( $column ) . ' = ' . $text( $row[ $column ] ) ];
			$writer->query( 'UPDATE ' . name( $table ) . ' SET ' . name( $column ) . ' = ' . $text( $replaced ) . ' WHERE ' . implode( ' AND ', $same ) );
		}
	}
}
foreach ( $orders->statements as $statement ) $writer->query( $statement );
`

export const REWRITE_FILES = String.raw`${COMMON}
function save( $path, $text ) {
	$mode = fileperms( $path );
	chmod( $path, 0600 );
	file_put_contents( $path, $text ) || throw new Exception( basename( $path ) . ' cannot be changed.' );
	chmod( $path, $mode );
}

if ( $orders->passwords && is_dir( $orders->folder ) && ! is_link( $orders->folder ) ) {
	$folder = new RecursiveDirectoryIterator( $orders->folder, FilesystemIterator::SKIP_DOTS );
	foreach ( new RecursiveIteratorIterator( $folder, flags: RecursiveIteratorIterator::CATCH_GET_CHILD ) as $path => $entry ) {
		if ( $entry->isLink() || ! $entry->isFile() || $entry->getSize() > 1 << 20 ) continue;
		$text = (string) @file_get_contents( $path );
		if ( $orders->textOnly && str_contains( $text, "\0" ) ) continue;
		if ( array_filter( $orders->passwords, fn ( $password ) => str_contains( $text, $password ) ) )
			save( $path, strtr( $text, array_column( $orders->texts, 'to', 'from' ) ) );
	}
}

foreach ( $orders->files as $file ) {
	$path = "$orders->folder/$file";
	if ( $orders->keepFrom && is_file( "$orders->keepFrom/$file" ) && is_dir( dirname( $path ) ) ) {
		@unlink( $path );
		touch( $path );
		chmod( $path, fileperms( "$orders->keepFrom/$file" ) );
		copy( "$orders->keepFrom/$file", $path ) || throw new Exception( "$file cannot be kept." );
	} elseif ( is_file( $path ) && ! is_link( $path ) ) {
		$text = file_get_contents( $path );
		$replaced = replace_plain( $text );
		if ( $replaced !== $text ) save( $path, $replaced );
	}
}
`
